// Runs the rotations bundle, and answers small puzzles by means that share no code with it.

import * as assert from 'uvu/assert';
import { writeInput } from '../../cases/input';
import { movesOn, turn, writeCase } from '../../cases/rotations/board';
import { solve } from './programs';

/** Runs the bundle on puzzles, each a [start, goal, counts], and gives the lines of each one's answer. */
export function ask(puzzles, ...flags) {
  const { status, stdout, stderr } = solve(
    'rotations',
    writeInput(puzzles.map((one) => writeCase(...one))),
    flags,
  );
  assert.equal([status, stderr], [0, '']);
  const answers = stdout.split('\n\n').map((block) => block.trimEnd().split('\n'));
  assert.is(answers.length, puzzles.length);
  return answers;
}

export const parseMoves = (line) =>
  line === 'no moves needed' ? [] : line.split('  ').map((move) => move.split(' ').map(Number));

/**
 * Maps about `most` boards near the start to the moves that reach them. The search is breadth first and tries moves
 * in ascending order, so each board gets the least of its shortest sequences.
 */
export function explore(start, most) {
  const moves = movesOn(start);
  const reached = new Map([[`${start}`, []]]);
  for (const [key, sequence] of reached) {
    if (reached.size >= most) break;
    for (const move of moves) {
      const next = `${turn(key.split(','), move)}`;
      if (!reached.has(next)) reached.set(next, [...sequence, move]);
    }
  }
  return reached;
}
