/** Compares two outputs. Everything here is pure, and takes linear time. */

import type { Settings } from '../project/settings';
import { afterLineEnd, lineEnd, skipSpace, skipSpaceBack, textStart, tokenEnd } from './spacing';

export type Comparison = Pick<Settings, 'compare' | 'tolerance'>;

/** A position in the expected output, and one in the actual. */
export type Place = [expected: number, actual: number];

export interface Difference {
  verdict: 'WA' | 'PE';
  expected: Buffer;
  actual: Buffer;
  place: Place;
  /** The place is the start of two tokens, whose lines may differ in ways that do not matter. */
  byToken?: boolean;
  /** For PE, the strictest setting that would accept it. */
  acceptedBy?: Settings['compare'];
}

export function compare(expected: Buffer, actual: Buffer, comparison: Comparison): Difference | undefined {
  if (expected.equals(actual)) return undefined;
  const both = { expected, actual };
  if (comparison.compare === 'tokens') {
    const token = differingToken(expected, actual, comparison.tolerance);
    return token && { ...both, verdict: 'WA', place: token, byToken: true };
  }
  // A wrong answer is shown at its first wrong line, and not at the first CR of a file saved on Windows.
  const line = differingLine(expected, actual);
  if (line && differingToken(expected, actual)) return { ...both, verdict: 'WA', place: line };
  if (line) return { ...both, verdict: 'PE', place: line, acceptedBy: 'tokens' };
  if (comparison.compare === 'lines') return undefined;
  const at = commonLength(expected, 0, actual, 0, Math.min(expected.length, actual.length));
  return { ...both, verdict: 'PE', place: [at, at], acceptedBy: 'lines' };
}

function commonLength(expected: Buffer, e: number, actual: Buffer, a: number, most: number): number {
  let length = 0;
  while (length < most && expected[e + length] === actual[a + length]) length++;
  return length;
}

/** An output that has ended goes on as blank lines, which is how trailing ones come to be ignored. */
function differingLine(expected: Buffer, actual: Buffer): Place | undefined {
  let [e, a] = [textStart(expected), textStart(actual)];
  while (e < expected.length || a < actual.length) {
    const expectedEnd = lineEnd(expected, e);
    const actualEnd = lineEnd(actual, a);
    const expectedLength = skipSpaceBack(expected, expectedEnd, e) - e;
    const actualLength = skipSpaceBack(actual, actualEnd, a) - a;
    const same = commonLength(expected, e, actual, a, Math.min(expectedLength, actualLength));
    if (same < expectedLength || same < actualLength) return [e + same, a + same];
    e = afterLineEnd(expected, expectedEnd);
    a = afterLineEnd(actual, actualEnd);
  }
  return undefined;
}

function differingToken(expected: Buffer, actual: Buffer, tolerance?: number): Place | undefined {
  let [e, a] = [skipSpace(expected, textStart(expected)), skipSpace(actual, textStart(actual))];
  while (e < expected.length || a < actual.length) {
    const expectedEnd = tokenEnd(expected, e);
    const actualEnd = tokenEnd(actual, a);
    const same = commonLength(expected, e, actual, a, Math.min(expectedEnd - e, actualEnd - a));
    if (e + same < expectedEnd || a + same < actualEnd) {
      if (tolerance === undefined) return [e, a];
      const [wanted, found] = [decimal(expected, e, expectedEnd), decimal(actual, a, actualEnd)];
      if (!isClose(wanted, found, tolerance)) return [e, a];
    }
    e = skipSpace(expected, expectedEnd);
    a = skipSpace(actual, actualEnd);
  }
  return undefined;
}

/** NaN for any token but a finite decimal number. */
function decimal(bytes: Buffer, from: number, to: number): number {
  const token = bytes.toString('latin1', from, to);
  const number = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(token) ? Number(token) : Number.NaN;
  return Number.isFinite(number) ? number : Number.NaN;
}

function isClose(wanted: number, found: number, tolerance: number): boolean {
  // Beyond 2^53, different whole numbers are the same double.
  if (tolerance === 0 && Math.abs(wanted) > Number.MAX_SAFE_INTEGER) return false;
  // The extra millionth is for rounding: as doubles, 0.4 - 0.3 is a little more than 0.1.
  return Math.abs(found - wanted) <= tolerance * Math.max(1, Math.abs(wanted)) * 1.000001;
}
