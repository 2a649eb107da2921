// Solves the puzzle by brute force, for clean input. It never finishes a `?` case whose goal is far or out of reach.
import { readFileSync } from 'node:fs';
import { type Board, type Move, movesOn, spell, turn } from './board';

/**
 * Every sequence of `length` moves that leads to the goal, in ascending order. `left` says how many more times each
 * pivot may be turned; an empty list sets no limit.
 */
function sequences(board: Board, goal: Board, length: number, left: number[]): Move[][] {
  if (length === 0) return `${board}` === `${goal}` ? [[]] : [];
  return movesOn(board).flatMap((move) => {
    const rest = left.map((count, i) => (i === move[0] - 1 ? count - 1 : count));
    if (rest.includes(-1)) return [];
    return sequences(turn(board, move), goal, length - 1, rest).map((moves) => [move, ...moves]);
  });
}

function shortest(start: Board, goal: Board, length: number): Move[] {
  return sequences(start, goal, length, [])[0] ?? shortest(start, goal, length + 1);
}

function withCounts(start: Board, goal: Board, counts: number[]): Move[][] {
  const length = counts.reduce((total, count) => total + count);
  const key = (moves: Move[]): string =>
    `${moves.map(([pivot]) => pivot)} ${moves.map(([, turns]) => turns)}`;
  return sequences(start, goal, length, counts).sort((a, b) => (key(a) < key(b) ? -1 : 1));
}

const [count, ...blocks] = readFileSync(0, 'utf8').trim().split('\n\n');

const answers: string[] = [];
for (let i = 0; i < Number(count); i++) {
  const [start, goal, [counts]] = blocks.slice(3 * i, 3 * i + 3).map((block) => block.split('\n'));
  const found =
    counts === '?' ? [shortest(start, goal, 0)] : withCounts(start, goal, counts.split(' ').map(Number));
  answers.push(`${found.map(spell).join('\n') || 'no solution'}\n`);
}
process.stdout.write(answers.join('\n'));
