/** `run-cases build`: writes the files to submit, and warns of what a judge would not like in them. */
import { bundleSolution, usesExit } from '../bundle';
import { Fault, Status } from '../fault';
import { solutionNames } from '../find';
import { describeMessages, reportCompileError, reportFault } from '../report';
import { EMPTY_PROJECT, problemNamed } from '../select';
import { say, warn } from '../terminal';
import { plural, visible } from '../text';

const SOURCE_LIMIT = 50_000;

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
  const path = visible(`dist/${problem}.js`);
  const size = Buffer.byteLength(bundle.code);
  say(`${path}  ${plural(size, 'byte')}`);
  if (size > SOURCE_LIMIT) {
    warn(
      `warning: ${path} is over ${plural(SOURCE_LIMIT, 'byte')}, the source limit of the strictest judges`,
    );
  }
  if (await usesExit(bundle)) {
    warn(`warning: ${path} uses process.exit, which cuts output short on a judge that reads through a pipe`);
  }
  if (bundle.warnings) warn(...describeMessages(bundle.warnings));
  return Status.Passed;
}
