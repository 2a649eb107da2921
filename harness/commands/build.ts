/** `run-cases build`: writes the files to submit, and warns of what a judge would not like in them. */

import { plural, visible } from '../escape';
import { Fault, Status } from '../fault';
import { bundleSolution } from '../program/bundle';
import { solutionNames } from '../project/problems';
import { EMPTY_PROJECT, problemNamed } from '../project/select';
import { say } from '../report/terminal';
import { reportCompileError, reportConcerns, reportFault } from '../report/verdicts';

export async function buildAll(filters: string[]): Promise<Status> {
  const names = filters.length > 0 ? filters : solutionNames();
  if (names.length === 0) throw new Fault(EMPTY_PROJECT);
  let status = Status.Passed;
  for (const name of new Set(names)) status = Math.max(status, await buildOne(name).catch(reportFault));
  return status;
}

async function buildOne(filter: string): Promise<Status> {
  const problem = problemNamed(filter);
  const bundle = await bundleSolution(problem);
  if (bundle.errors) return reportCompileError(bundle);
  say(`${visible(`dist/${problem}.js`)}  ${plural(Buffer.byteLength(bundle.code), 'byte')}`);
  reportConcerns(bundle);
  return Status.Passed;
}
