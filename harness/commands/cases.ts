/** `run-cases [PROBLEM[/CASE]...]`: judges cases side by side, and reports them in order. */
import pLimit, { type Limit } from 'p-limit';
import { Status } from '../fault';
import type { Case } from '../find';
import { judge, type Problem, prepare } from '../judge';
import { describeMessages, describeResult, describeTotals, reportFault, toJson } from '../report';
import type { Selection } from '../select';
import { say, warn } from '../terminal';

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

export async function runCases({ problems, faults }: Selection, options: Options): Promise<Status> {
  const prepared = await Promise.all([...problems.keys()].map((name) => prepareOrFault(name, options)));
  const labels = [...problems].flatMap(([problem, cases]) => cases.map(({ name }) => `${problem}/${name}`));
  const width = Math.min(labels.reduce((most, label) => Math.max(most, label.length), 0) + 1, 56);
  const limit = pLimit(options.jobs);
  const queued = prepared.flatMap((problem) => {
    if (problem instanceof Error) return [];
    return { problem, outcomes: queue(problem, problems.get(problem.name) as Case[], limit, width, options) };
  });
  const broken = [...faults, ...prepared.filter((problem) => problem instanceof Error)];
  const totals = { passed: 0, failed: 0 };
  const remark = options.json ? warn : say;
  for (const { problem, outcomes } of queued) {
    let fault: Error | undefined;
    for (const pending of outcomes) {
      const outcome = await pending;
      if (!outcome || options.signal?.aborted) continue;
      // A broken checker would say the same of every case.
      if (outcome instanceof Error) fault ??= outcome;
      else {
        totals[outcome.passed ? 'passed' : 'failed']++;
        say(...outcome.lines);
      }
    }
    if (fault) broken.push(fault);
    if (problem.bundle.errors) remark(...describeMessages(problem.bundle.errors));
  }
  if (options.signal?.aborted) return Status.Failed;
  if (totals.passed + totals.failed > 0) remark(describeTotals(totals.passed, totals.failed));
  return Math.max(totals.failed > 0 ? Status.Failed : Status.Passed, ...broken.map(reportFault));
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
