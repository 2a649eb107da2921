/** Adds files to the user's folder, and never replaces one. */
import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { forgetListings } from './listing';
import { folderOf } from './paths';

/** Writes a file unless it is there. Returns its path in a list if it was written, and an empty list if not. */
export function create(path: string, content: string | Buffer): string[] {
  if (lstatSync(path, { throwIfNoEntry: false })) return [];
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { flag: 'wx' });
  forgetListings();
  return [path];
}

/** Writes a case under a name that the caller has found to be free. An interactive case has no output. */
export function createCase(
  problem: string,
  name: string,
  input: string | Buffer,
  output?: string | Buffer,
): string[] {
  const stem = `${folderOf(problem)}/${name}`;
  return [...create(`${stem}.in`, input), ...(output === undefined ? [] : create(`${stem}.out`, output))];
}
