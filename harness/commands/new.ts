/** `run-cases new`: starts a problem. */

import { visible } from '../escape';
import { Fault, Status } from '../fault';
import { createCase } from '../project/create';
import { caseFilesOf, problemNames, solutionNames, solutionOf } from '../project/problems';
import { createSolution, SUBCOMMANDS } from '../project/scaffold';
import { say } from '../report/terminal';

export function newProblem(name: string): Status {
  const objection = objectionTo(name);
  if (objection) throw new Fault(`cannot start a problem named "${name}": ${objection}`);
  const sample = caseFilesOf(name).size > 0 ? [] : createCase(name, 'sample', '', '');
  say(...[...createSolution(name, name, ''), ...sample].map((path) => `wrote ${visible(path)}`));
  return Status.Passed;
}

function objectionTo(name: string): string | undefined {
  if (/[/\\]|^\.\.?$/.test(name)) return 'that is a path, and a plain name is needed';
  if (SUBCOMMANDS.includes(name)) return 'that is a subcommand';
  if (/^$|^[.\s-]|\s$/.test(name) || visible(name) !== name) {
    return 'a name cannot be empty, start with a dot or a dash, or have hidden characters or spaces around it';
  }
  if (/\.(ts|d)$/i.test(name)) return 'leave the extension out';
  if (Buffer.byteLength(name) > 200) return 'that is too long for a file name';
  if (solutionNames().includes(name)) return `${solutionOf(name)} already exists`;
  const twin = problemNames().find((other) => other !== name && other.toLowerCase() === name.toLowerCase());
  return twin && `on some file systems that is the same as "${twin}"`;
}
