/** `run-cases [PROBLEM[/CASE]...]`: judges cases side by side, and reports them in order. */
import pLimit, { type Limit } from 'p-limit';
import { Status } from '../fault';
import { judge, type Problem, prepare } from '../judge/judge';
import type { Case } from '../project/problems';
import type { Selection } from '../project/select';
import { say, warn } from '../report/terminal';
import {
  describeMessages,
  describeResult,
  describeTotals,
  reportConcerns,
  reportFault,
  toJson,
} from '../report/verdicts';

export interface Options {
  jobs: number;
  node: string;
  json: boolean;
  /** Told which files each problem imports, before any case runs. */
  onInputs?: (problem: string, inputs: string[]) => void;
  /** Once it is aborted, no more cases start and nothing more is reported. */
  signal?: AbortSignal;
}

/** All that is kept of a case while those before it finish, since its output may be huge. */
type Outcome = { passed: boolean; lines: string[] } | Error | undefined;

interface Totals {
  passed: number;
  failed: number;
  faults: Error[];
}

export async function runCases({ problems, faults }: Selection, options: Options): Promise<Status> {
  const prepared = await Promise.all([...problems.keys()].map((name) => prepareOrFault(name, options)));
  const labels = [...problems].flatMap(([problem, cases]) => cases.map(({ name }) => `${problem}/${name}`));
  const width = Math.min(labels.reduce((most, label) => Math.max(most, label.length), 0) + 1, 56);
  const limit = pLimit(options.jobs);
  const queued = prepared.flatMap((problem) => {
    if (problem instanceof Error) return [];
    return { problem, outcomes: queue(problem, problems.get(problem.name) as Case[], limit, width, options) };
  });
  const totals: Totals = {
    passed: 0,
    failed: 0,
    faults: [...faults, ...prepared.filter((one) => one instanceof Error)],
  };
  for (const { problem, outcomes } of queued) await reportProblem(problem, outcomes, totals, options);
  if (options.signal?.aborted) return Status.Failed;
  const { passed, failed } = totals;
  if (passed + failed > 0) remark(options, describeTotals(passed, failed));
  return Math.max(failed > 0 ? Status.Failed : Status.Passed, ...totals.faults.map(reportFault));
}

/** Anything but a verdict, which --json keeps off standard output. */
export function remark({ json }: Options, ...lines: string[]): void {
  (json ? warn : say)(...lines);
}

async function reportProblem(
  { bundle }: Problem,
  outcomes: Promise<Outcome>[],
  totals: Totals,
  options: Options,
): Promise<void> {
  const faults: Error[] = [];
  for (const pending of outcomes) {
    const outcome = await pending;
    if (outcome instanceof Error) faults.push(outcome);
    else if (outcome && !options.signal?.aborted) {
      totals[outcome.passed ? 'passed' : 'failed']++;
      say(...outcome.lines);
    }
  }
  if (options.signal?.aborted) return;
  // A broken checker would say the same of every case.
  totals.faults.push(...faults.slice(0, 1));
  if (bundle.errors) remark(options, ...describeMessages(bundle.errors));
  reportConcerns(bundle);
}

async function prepareOrFault(name: string, { onInputs }: Options): Promise<Problem | Error> {
  const inputs: string[] = [];
  const problem = await prepare(name, inputs).catch((error: Error) => error);
  onInputs?.(name, inputs);
  return problem;
}

function queue(
  problem: Problem,
  cases: Case[],
  limit: Limit,
  width: number,
  options: Options,
): Promise<Outcome>[] {
  const outcomeOf = async (testCase: Case): Promise<Outcome> => {
    if (options.signal?.aborted) return undefined;
    const result = await judge(problem, testCase, options.node);
    const lines = options.json
      ? [toJson(problem.name, testCase.name, result)]
      : describeResult(`${problem.name}/${testCase.name}`, width, result, problem.settings);
    return { passed: result.verdict === 'AC', lines };
  };
  return cases.map((testCase) => limit(outcomeOf, testCase).catch((error: Error) => error));
}
