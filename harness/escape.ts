/** Makes anyone's text or bytes safe, and short enough, to print. */
import { isUtf8 } from 'node:buffer';

const NAMED: Record<string, string> = { '\t': '\\t', '\n': '\\n', '\r': '\\r' };

function escaped(character: string): string {
  const code = character.codePointAt(0) as number;
  return (
    NAMED[character] ??
    (code < 0x100 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u{${code.toString(16)}}`)
  );
}

/** Escapes whatever a terminal would act on or hide: controls, format characters, and every blank but the space. */
export function visible(text: string): string {
  return text.replace(/(?! )[\p{C}\p{Z}]/gu, escaped);
}

/** Part of an output, widened to whole characters. If it is not UTF-8, its high bytes are shown by number. */
export function visibleBytes(bytes: Buffer, from: number, to: number): string {
  const boundary = (at: number): number =>
    [at, at - 1, at - 2, at - 3].find((i) => bytes[i] >> 6 !== 2) ?? at;
  const part = bytes.subarray(Math.max(boundary(from), 0), boundary(to));
  return isUtf8(part) ? visible(part.toString()) : part.toString('latin1').replace(/[^ -~]/g, escaped);
}

export function keepStart(text: string, width: number): string {
  const characters = [...text];
  return characters.length > width ? `${characters.slice(0, width - 1).join('')}…` : text;
}

export function keepEnd(text: string, width: number): string {
  const characters = [...text];
  return characters.length > width ? `…${characters.slice(1 - width).join('')}` : text;
}

const EXCERPT = { first: 4, last: 14, width: 110 };

/** The first and last lines of an output of any size. */
export function excerpt(bytes: Buffer): string[] {
  const { first, last, width } = EXCERPT;
  const kept: [from: number, to: number][] = [];
  let count = 0;
  let end = bytes.length;
  while (end > 0 && bytes[end - 1] === 10) end--;
  for (let from = 0, to = 0; from < end; from = to + 1) {
    for (to = from; to < end && bytes[to] !== 10; ) to++;
    if (++count > first + last) kept.splice(first, 1);
    kept.push([from, to]);
  }
  const lines = kept.map(([from, to]) =>
    keepStart(visibleBytes(bytes, from, Math.min(to, from + 5 * width)), width),
  );
  if (count > kept.length) lines.splice(first, 0, `… ${plural(count - kept.length, 'more line')} …`);
  return lines;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** One word of a command that the user can paste into a shell. */
export function shellWord(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
