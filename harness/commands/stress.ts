/** `run-cases stress`: judges a solution against its reference on generated inputs. */
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { plural, shellWord, visible } from '../escape';
import { Status } from '../fault';
import { judge, type Problem, prepare, type Result } from '../judge/judge';
import { generate, type Helper, loadHelper, runHelper } from '../judge/roles';
import { withFile } from '../process/scratch';
import { createCase, freeName } from '../project/create';
import { caseFilesOf, folderOf } from '../project/problems';
import { say, showProgress } from '../report/terminal';
import { describeResult, describeTotals, indent, reportCompileError, titled } from '../report/verdicts';

export interface Options {
  runs: number;
  seed: number;
  size?: number;
  node: string;
}

interface Stress {
  problem: Problem;
  generator: Helper;
  reference: Helper;
  node: string;
}

interface Trial {
  seed: number;
  size: number;
  input: Buffer;
  expected: Buffer;
  result: Result;
}

export async function stress(name: string, { runs, seed, size, node }: Options): Promise<Status> {
  const problem = await prepare(name);
  const generator = await loadHelper(name, 'generator', problem.settings);
  const reference = await loadHelper(name, 'reference', problem.settings);
  if (problem.bundle.errors) return reportCompileError(problem.bundle);
  const setUp = { problem, generator, reference, node };
  const cores = availableParallelism();
  for (let done = 0; done < runs; done += cores) {
    showProgress(`${done} of ${plural(runs, 'run')} passed`);
    const batch = Array.from({ length: Math.min(cores, runs - done) }, (_, i) => done + i);
    for (const outcome of await Promise.allSettled(
      batch.map((i) => tryOne(setUp, seed + i, size ?? i + 1)),
    )) {
      if (outcome.status === 'rejected') throw outcome.reason;
      if (outcome.value.result.verdict !== 'AC') return reportFailure(setUp, outcome.value);
    }
  }
  const sizes = size === undefined && runs > 1 ? `sizes 1 to ${runs}` : `size ${size ?? 1}`;
  say(`${describeTotals(runs, 0)} (${sizes}, from seed ${seed})`);
  return Status.Passed;
}

async function tryOne(
  { problem, generator, reference, node }: Stress,
  seed: number,
  size: number,
): Promise<Trial> {
  const input = await generate(generator, seed, size);
  const name = `seed ${seed} and size ${size}`;
  return withFile(input, async (path) => {
    const { stdout: expected } = await runHelper(reference, [], path, `on the input of ${name}`);
    const result = await withFile(expected, (output) => judge(problem, { name, input: path, output }, node));
    return { seed, size, input, expected, result };
  });
}

function reportFailure({ problem, node }: Stress, trial: Trial): Status {
  const { seed, size, input, result } = trial;
  const onNode = node === process.execPath ? [] : ['--node', node];
  const again = ['stress', problem.name, '--seed', `${seed}`, '--size', `${size}`, '--runs', '1', ...onNode];
  say(
    ...describeResult(`${problem.name}, seed ${seed}, size ${size} `, 0, result, problem.settings),
    ...indent(titled('input:', input)),
  );
  say(
    visible(save(problem.name, trial)),
    visible(`repeat with: run-cases ${again.map(shellWord).join(' ')}`),
  );
  return Status.Failed;
}

function save(problem: string, { seed, input, expected }: Trial): string {
  const cases = caseFilesOf(problem);
  const holds = ([path]: string[], bytes: Buffer): boolean =>
    path !== undefined && readFileSync(path).equals(bytes);
  const stem = `stress-${seed}`;
  const twin = [...cases].find(
    ([name, files]) => name.startsWith(stem) && holds(files.input, input) && holds(files.output, expected),
  );
  if (twin) return `already saved as ${folderOf(problem)}/${twin[0]}.in`;
  return `saved as ${createCase(problem, freeName(stem, cases.keys()), input, expected).join(' and ')}`;
}
