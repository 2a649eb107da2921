// generate SEED SIZE: prints cases on random boards. Up to SIZE 6 it prints one case, of SIZE moves. A larger SIZE
// gives more cases rather than longer ones, because the reference tries every sequence.
import { writeInput } from '../input';
import { Random } from '../random';
import { countsOf, randomBoard, randomMoves, turn, writeCase } from './board';

const [seed, size] = process.argv.slice(2).map(Number);
const random = new Random(seed);

function randomCase(length: number): string {
  const start = randomBoard(random);
  const kind = random.pick(['solvable', 'solvable', 'other counts', 'shortest']);
  const moves = randomMoves(random, start, kind === 'shortest' ? Math.min(length, 4) : length);
  const counted = kind === 'solvable' ? moves : randomMoves(random, start, length);
  return writeCase(start, moves.reduce(turn, start), kind === 'shortest' ? '?' : countsOf(start, counted));
}

const lengths = Array.from({ length: Math.ceil(size / 20) }, () => (size <= 6 ? size : random.between(0, 6)));
process.stdout.write(writeInput(lengths.map(randomCase)));
