/** Reports wrong usage and broken set-ups. */
import { visible } from '../escape';
import { Fault, Status } from '../fault';
import { BrokenProgram } from '../program/executable';
import { excerpt, indent, keepStart } from './excerpt';
import { warn } from './terminal';
import { describeEnding } from './verdicts';

export function reportFault(error: Error): Status {
  const how = error instanceof BrokenProgram ? ` ${describeEnding(error.run)} ${error.occasion}` : '';
  const details = error instanceof Fault ? indent(excerpt(error.details)) : [];
  warn(`run-cases: ${keepStart(visible(error.message + how), 600)}`, ...details);
  return Status.Broken;
}
