// The ways in which people save and type a file.
import fc from 'fast-check';
import { Random } from '../../cases/random';

export const styles = fc.record({
  lineEnd: fc.constantFrom('\n', '\r\n', '\r', '\r\r\n'),
  mark: fc.boolean(),
  finalNewline: fc.boolean(),
  seed: fc.nat(),
});

/** Rewrites a clean input in one of those styles. Both texts are Latin-1, in which a character stands for a byte. */
export function resave(clean, { lineEnd, mark, finalNewline, seed }) {
  const random = new Random(seed);
  const gap = () => random.pick([' ', ' ', '\t', '\xc2\xa0', '   ', ' \xc2\xa0\t']);
  const margin = () => random.pick(['', '', gap()]);
  const lines = clean
    .split('\n')
    .filter(Boolean)
    .flatMap((line) => [
      ...Array(random.between(0, 2)).fill(margin()),
      margin() + line.replace(/ /g, gap) + margin(),
    ]);
  return (mark ? '\xef\xbb\xbf' : '') + lines.join(lineEnd) + (finalNewline ? lineEnd : '');
}
