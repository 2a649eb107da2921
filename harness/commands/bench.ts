/** `run-cases bench`: times the bundle beside other commands on one input. */
import { readFileSync } from 'node:fs';
import { plural, shellWord, visible } from '../escape';
import { Status } from '../fault';
import { judgeRun, type Problem, prepare, type Result } from '../judge/judge';
import { generate, loadHelper } from '../judge/roles';
import { run } from '../process/run';
import { withFile } from '../process/scratch';
import { NO_LIMITS, nodeProgram, shellProgram } from '../program/node';
import { mapTrace } from '../program/trace';
import type { Case } from '../project/problems';
import { colour, say, showProgress } from '../report/terminal';
import { describeResult, reportCompileError } from '../report/verdicts';
import { interleave, type Timing } from './timing';

export interface Options {
  size: number;
  input?: string;
  vs: string[];
  runs: number;
}

interface Contender {
  label: string;
  command: string;
  /** Its first run that failed, or that disagreed with the bundle's warm-up. */
  failure?: Result;
}

/** Fixed, so that a size always stands for the same input. */
const SEED = 1;

export async function bench(name: string, options: Options): Promise<Status> {
  const problem = await prepare(name);
  if (problem.bundle.errors) return reportCompileError(problem.bundle);
  const { input: file, size, runs } = options;
  const bytes = file
    ? readFileSync(file)
    : await generate(await loadHelper(name, 'generator', problem.settings), SEED, size);
  const origin = file ?? `size ${size}`;
  say(
    visible(
      `${name} on ${origin} (${plural(bytes.length, 'byte')}), ${plural(runs, 'run')} each after a warm-up`,
    ),
  );
  return withFile(bytes, async (input) => {
    // Only the warm-up carries the probe that measures memory, so the timed runs are just as a user's would be.
    const warmUp = await run(nodeProgram(process.execPath, [problem.bundle.path], NO_LIMITS), input);
    if (warmUp.code !== 0 || warmUp.exceeded) {
      const ran = { ...warmUp, stderr: mapTrace(warmUp.stderr, problem.bundle) };
      say(
        ...describeResult(`dist/${name}.js `, 0, { verdict: warmUp.exceeded ?? 'RE', run: ran }, NO_LIMITS),
      );
      return Status.Failed;
    }
    return withFile(warmUp.stdout, (output) =>
      race(problem, { name: origin, input, output }, warmUp.memoryMb, options),
    );
  });
}

async function race(
  problem: Problem,
  testCase: Case,
  memoryMb: number,
  { vs, runs }: Options,
): Promise<Status> {
  const contenders: Contender[] = [
    {
      label: `dist/${problem.name}.js`,
      command: [process.execPath, problem.bundle.path].map(shellWord).join(' '),
    },
    ...vs.map((command) => ({ label: command, command })),
  ];
  let started = 0;
  const timers = contenders.map((contender) => async (): Promise<number> => {
    showProgress(`run ${++started} of ${(runs + 1) * contenders.length - 1}`);
    if (contender.failure) return 0;
    const ran = await run(shellProgram(contender.command), testCase.input);
    const finding = await judgeRun(problem, testCase, ran);
    if (finding.verdict !== 'AC') contender.failure = { ...finding, run: ran };
    return ran.ms;
  });
  await interleave(timers.slice(1), 1);
  const timings = await interleave(timers, runs);
  say(...describeTimings(contenders, timings), `peak memory of the bundle: ${memoryMb.toFixed(0)} MB`);
  for (const { label, failure } of contenders) {
    if (!failure) continue;
    const cause =
      failure.verdict === 'WA' || failure.verdict === 'PE' ? "output differs from the bundle's" : 'failed';
    say(...describeResult(`${label}: ${cause} `, 0, failure, NO_LIMITS));
  }
  return contenders.some(({ failure }) => failure) ? Status.Failed : Status.Passed;
}

function describeTimings(contenders: Contender[], timings: Timing[]): string[] {
  const row = (median: string, spread: string, ratio: string, label: string): string =>
    `${median.padStart(11)}${spread.padStart(23)}${ratio.padStart(9)}  ${label}`;
  const rows = contenders.flatMap(({ label, failure }, i) => {
    const { median, least, most } = timings[i];
    const ratio = contenders[0].failure ? '' : `${(median / timings[0].median).toFixed(2)}×`;
    return failure
      ? []
      : row(`${median.toFixed(1)} ms`, `${least.toFixed(1)} to ${most.toFixed(1)} ms`, ratio, visible(label));
  });
  return [colour.dim(row('median', 'spread', 'ratio', 'command')), ...rows];
}
