/** Points a stack trace at the TypeScript that a bundle came from. */
import { SourceMap, type SourceMapping } from 'node:module';
import { join } from 'node:path';
import * as querystring from 'node:querystring';
import type { Bundle } from './bundle';

/** Only the two ends of a long text are ever shown, so only they are mapped. */
const END_BYTES = 1 << 16;

export function mapTrace(stderr: Buffer, bundle: Bundle): Buffer {
  if (!stderr.includes(bundle.path)) return stderr;
  if (stderr.length > 2 * END_BYTES) {
    const [head, tail] = [stderr.subarray(0, END_BYTES), stderr.subarray(-END_BYTES)];
    return Buffer.concat([
      mapTrace(head, bundle),
      stderr.subarray(END_BYTES, -END_BYTES),
      mapTrace(tail, bundle),
    ]);
  }
  const payload = JSON.parse(bundle.map);
  const map = new SourceMap(payload);
  const origin = (line: number, column: number): { place: string; text: string } | undefined => {
    const entry = map.findEntry(line - 1, column - 1) as SourceMapping;
    if (entry.generatedLine !== line - 1) return undefined;
    // A package's own map may come without its sources.
    const source: string = payload.sourcesContent[payload.sources.indexOf(entry.originalSource)] ?? '';
    return {
      place: `${join('dist', querystring.unescape(entry.originalSource))}:${entry.originalLine + 1}:${entry.originalColumn + 1}`,
      text: source.split(/\r\n?|\n/)[entry.originalLine]?.trim() ?? '',
    };
  };
  const path = bundle.path.replace(/[^\w/]/g, (character) =>
    character < '\x80' ? `\\${character}` : character,
  );
  // Node opens its report with the bundle's line and a caret under it.
  const opening = new RegExp(`${path}:(\\d+)\\n.*\\n([ \\t]*)\\^+\\n+`, 'g');
  const text = stderr
    .toString()
    .replace(opening, (whole, line, indent) => {
      const found = origin(Number(line), indent.length + 1);
      return found ? `${found.place}: ${found.text}\n` : whole;
    })
    .replace(
      new RegExp(`${path}:(\\d+):(\\d+)`, 'g'),
      (whole, line, column) => origin(+line, +column)?.place ?? whole,
    )
    .replace(/^ {4}at (.*\()?(node:|internal\/|.*probe\.cjs:).*\n|^\nNode\.js v.*\n/gm, '')
    // The end of the text is what gets shown, and a long trace would push the error's message out of it.
    .replace(/((?:^ {4}at .*\n){4})(?: {4}at .*\n){2,}/gm, '$1    …\n');
  return Buffer.from(text);
}
