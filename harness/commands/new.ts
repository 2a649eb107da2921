/** `run-cases new`: starts a problem. */
import { Status } from '../fault';
import { caseFilesOf } from '../project/cases';
import { createCase } from '../project/create';
import { checkedName } from '../project/names';
import { createSolution } from '../project/scaffold';
import { reportHiddenCommand, reportWritten } from '../report/new-problems';

export interface CommandNames {
  all: string[];
  /** The commands that no problem may be named after. The others give way to a problem of their name. */
  reserved: string[];
}

export function newProblem(given: string, commands: CommandNames): Status {
  const name = checkedName(given, 'problem', commands.reserved);
  const sample = caseFilesOf(name).size > 0 ? [] : createCase(name, 'sample', '', '');
  reportWritten([...createSolution(name, name, ''), ...sample]);
  const [top] = name.split('/');
  if (commands.all.includes(top)) reportHiddenCommand(top);
  return Status.Passed;
}
