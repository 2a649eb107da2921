/** The harness's own output. Text that came from elsewhere must have been through text.ts. */
import { createColors } from 'picocolors';

export const colour = createColors(process.stdout.isTTY === true && !process.env.NO_COLOR);

const hasProgressLine = process.stderr.isTTY && process.env.TERM !== 'dumb';
let progressShown = false;

/** A line that the next one replaces. It appears only on a terminal. */
export function showProgress(text: string): void {
  if (!hasProgressLine || (!text && !progressShown)) return;
  process.stderr.write(`\r${text}\x1b[K`);
  progressShown = text !== '';
}

export function say(...lines: string[]): void {
  showProgress('');
  process.stdout.write(`${lines.join('\n')}\n`);
}

export function warn(...lines: string[]): void {
  showProgress('');
  process.stderr.write(`${lines.join('\n')}\n`);
}
