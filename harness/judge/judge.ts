/** Runs a solution on a case and gives the verdict. */
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { NO_INPUT, type Run, run } from '../process/run';
import { withFile } from '../process/scratch';
import { bundleSolution, type Submission } from '../program/bundle';
import { nodeProgram } from '../program/node';
import { mapTrace } from '../program/trace';
import type { Case } from '../project/problems';
import { readSettings, type Settings } from '../project/settings';
import { compare, type Difference } from './compare';
import { type Helper, helperPath, loadHelper, runHelper } from './roles';

export type Verdict = 'AC' | 'WA' | 'PE' | 'RE' | 'TLE' | 'MLE' | 'OLE' | 'CE';

/** A problem that is ready to be judged. */
export interface Problem {
  name: string;
  settings: Settings;
  bundle: Submission;
  checker?: Helper;
}

/** A verdict and its grounds. */
export interface Finding {
  verdict: Verdict;
  difference?: Difference;
  /** The difference is between standard error and the .err file. */
  inError?: boolean;
  /** A .err case exited 0. */
  shouldFail?: boolean;
  checkerSaid?: Buffer;
}

export interface Result extends Finding {
  /** Absent for CE. */
  run?: Run;
}

/** `inputs` is told which files the problem imports, even if it cannot be prepared. */
export async function prepare(name: string, inputs?: string[]): Promise<Problem> {
  const bundle = await bundleSolution(name);
  inputs?.push(...bundle.inputs);
  const settings = readSettings(name);
  if (!existsSync(helperPath(name, 'checker'))) return { name, settings, bundle };
  return { name, settings, bundle, checker: await loadHelper(name, 'checker', settings, inputs) };
}

export async function judge(problem: Problem, testCase: Case, node: string): Promise<Result> {
  const { bundle } = problem;
  if (bundle.errors) return { verdict: 'CE' };
  const ran = await runSolution(problem, testCase, node);
  const finding = await judgeRun(problem, testCase, ran);
  return {
    ...finding,
    run: finding.verdict === 'AC' ? ran : { ...ran, stderr: mapTrace(ran.stderr, bundle) },
  };
}

/**
 * V8 collects garbage only as hard as its heap limit demands, so MLE stands only once V8 has been told the real
 * limit. It is not told at first, because any V8 flag makes Node start about a sixth slower.
 */
async function runSolution({ bundle, settings }: Problem, { input }: Case, node: string): Promise<Run> {
  const ran = await run(nodeProgram(node, [bundle.path], settings), input);
  if (ran.exceeded !== 'MLE') return ran;
  const heapMb = Math.min(Math.max(Math.ceil(settings.memoryLimitMb), 64), 1 << 20);
  return run(nodeProgram(node, [`--max-old-space-size=${heapMb}`, bundle.path], settings), input);
}

export async function judgeRun(problem: Problem, testCase: Case, ran: Run): Promise<Finding> {
  const { settings, checker } = problem;
  if (ran.exceeded) return { verdict: ran.exceeded };
  if (testCase.error) {
    if (ran.code === 0) return { verdict: 'WA', shouldFail: true };
    const inError = compare(readFileSync(testCase.error), ran.stderr, { compare: settings.compare });
    const inOutput = compareOutput(testCase, ran, settings);
    if (!inError || (inError.verdict === 'PE' && inOutput.verdict === 'WA')) return inOutput;
    return { verdict: inError.verdict, difference: inError, inError: true };
  }
  if (ran.code !== 0) return { verdict: 'RE' };
  return checker ? askChecker(checker, testCase, ran) : compareOutput(testCase, ran, settings);
}

function compareOutput({ output }: Case, ran: Run, settings: Settings): Finding {
  const difference = compare(output ? readFileSync(output) : Buffer.alloc(0), ran.stdout, settings);
  return { verdict: difference?.verdict ?? 'AC', difference };
}

function askChecker(checker: Helper, { name, input, output }: Case, ran: Run): Promise<Finding> {
  return withFile(ran.stdout, async (actual) => {
    const paths = [resolve(input), actual, resolve(output as string)];
    const { code, stdout, stderr } = await runHelper(checker, paths, NO_INPUT, `on case ${name}`);
    return { verdict: code === 0 ? 'AC' : 'WA', checkerSaid: Buffer.concat([stdout, stderr]) };
  });
}
