/** Adds files to the user's folder, and never replaces one. */
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { caseFilesOf, folderOf } from './problems';

/** The path if it was written, or nothing if the file was there. */
export function create(path: string, content: string | Buffer): string[] {
  if (existsSync(path)) return [];
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { flag: 'wx' });
  return [path];
}

/** The name itself, or else NAME-2, NAME-3... Letter case is ignored, as it is by some file systems. */
export function freeName(name: string, taken: Iterable<string>): string {
  const used = new Set([...taken].map((other) => other.toLowerCase()));
  let free = name;
  for (let n = 2; used.has(free.toLowerCase()); n++) free = `${name}-${n}`;
  return free;
}

/** Writes neither file if the case has any, since half of one case and half of another would be a wrong one. */
export function createCase(
  problem: string,
  name: string,
  input: string | Buffer,
  output: string | Buffer,
): string[] {
  if (freeName(name, caseFilesOf(problem).keys()) !== name) return [];
  const stem = join(folderOf(problem), name);
  return [...create(`${stem}.in`, input), ...create(`${stem}.out`, output)];
}
