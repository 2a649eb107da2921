/** The files that a new problem starts with. */
import { dirname, join, relative } from 'node:path';
import { visible } from '../escape';
import { create } from './create';

/** A problem cannot go by one of these names, since `run-cases NAME` would not run it. */
export const SUBCOMMANDS = ['build', 'stress', 'bench', 'new', 'import'];

/** The header is line comments, which nothing but a line end can close, and `visible` leaves none. */
function template(title: string, url: string): string {
  return `/// <reference types="node" />
// Problem: ${visible(title)}
${`// Source:  ${visible(url)}`.trimEnd()}
// Method:
// Cost:
import { readFileSync } from 'node:fs';

/** Takes all of the input, and returns all of the output, with its final newline. */
function solve(input: string): string {
  const tokens = input.split(/\\s+/).filter(Boolean);
  throw new Error(\`not solved yet (tokens read: \${tokens.length})\`);
}

process.stdout.write(solve(readFileSync(0, 'utf8')));
`;
}

/** Node's types come with this package, wherever it is installed. ES2020 is about what Node 12 has. */
function tsconfig(): string {
  const ownTypes = relative('.', dirname(dirname(require.resolve('@types/node/package.json'))));
  const compilerOptions = {
    target: 'es2020',
    lib: ['es2020'],
    module: 'preserve',
    moduleDetection: 'force',
    types: ['node'],
    typeRoots: [...new Set(['node_modules/@types', ownTypes])],
    strict: true,
    noEmit: true,
    skipLibCheck: true,
  };
  return `${JSON.stringify({ compilerOptions, include: ['solutions', 'cases'] }, null, 2)}\n`;
}

/** Returns the paths that it wrote. */
export function createSolution(problem: string, title: string, url: string): string[] {
  return [
    ...create(join('solutions', `${problem}.ts`), template(title, url)),
    ...create('tsconfig.json', tsconfig()),
  ];
}
