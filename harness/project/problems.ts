/** Finds the problems and cases of the current folder. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { Fault } from '../fault';

export interface Case {
  /** The path below the problem's folder, without an extension. */
  name: string;
  input: string;
  output?: string;
  error?: string;
}

/** The files that share a case's name, by role. They make a case only if the set is complete. */
export type CaseFiles = Record<'input' | 'output' | 'error', string[]>;

const ROLES = new Map<string, keyof CaseFiles>([
  ['.in', 'input'],
  ['.out', 'output'],
  ['.ans', 'output'],
  ['.err', 'error'],
]);

export function roleOf(path: string): keyof CaseFiles | undefined {
  return ROLES.get(extname(path).toLowerCase());
}

export function withoutExtension(path: string): string {
  return path.slice(0, path.length - extname(path).length);
}

/** 2 before 10, and the same on every machine. */
function naturally(a: string, b: string): number {
  const [first, second] = [a, b].map((name) =>
    name.toLowerCase().replace(/\d+/g, (n) => n.padStart(20, '0')),
  );
  return first < second || (first === second && a < b) ? -1 : 1;
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Hidden files are left out: editors and macOS keep their own there. */
export function pathsIn(folder: string): string[] {
  const names = isFolder(folder) ? readdirSync(folder) : [];
  return names.filter((name) => !name.startsWith('.')).map((name) => join(folder, name));
}

export function pathsBelow(folder: string): string[] {
  return pathsIn(folder).flatMap((path) => [path, ...pathsBelow(path)]);
}

export function folderOf(problem: string): string {
  return join('cases', problem);
}

/** One of a problem's own files, such as checker.ts, in whatever letter case it was saved. */
export function ownFile(problem: string, name: string): string {
  const folder = folderOf(problem);
  return pathsIn(folder).find((path) => basename(path).toLowerCase() === name) ?? join(folder, name);
}

/** Case files that an editor has saved as text, such as 1.in.txt. */
export function disguisedFilesOf(problem: string): string[] {
  return pathsBelow(folderOf(problem)).filter(
    (path) => /\.txt$/i.test(path) && roleOf(withoutExtension(path)),
  );
}

function solutionFiles(): string[] {
  return pathsIn('solutions').filter((path) => /(?<!\.d)\.ts$/i.test(path) && !isFolder(path));
}

export function solutionNames(): string[] {
  return solutionFiles()
    .map((path) => withoutExtension(basename(path)))
    .sort(naturally);
}

/** Every name that has a solution or a folder of cases. */
export function problemNames(): string[] {
  const folders = pathsIn('cases').filter(isFolder);
  return [...new Set([...solutionNames(), ...folders.map((path) => basename(path))])].sort(naturally);
}

export function solutionOf(problem: string): string {
  const paths = solutionFiles().filter((path) => withoutExtension(basename(path)) === problem);
  if (paths.length > 1) throw new Fault(`${paths.join(' and ')} are both solutions of ${problem}; keep one`);
  if (paths.length === 1) return paths[0];
  throw new Fault(`${folderOf(problem)} has no solution: solutions/${problem}.ts is missing`);
}

export function caseFilesOf(problem: string): Map<string, CaseFiles> {
  const folder = folderOf(problem);
  const found = new Map<string, CaseFiles>();
  for (const path of pathsBelow(folder)) {
    const role = roleOf(path);
    if (!role || isFolder(path)) continue;
    const name = withoutExtension(path.slice(folder.length + 1));
    const files = found.get(name) ?? { input: [], output: [], error: [] };
    files[role].push(path);
    found.set(name, files);
  }
  return new Map([...found].sort(([a], [b]) => naturally(a, b)));
}

export function toCase(name: string, files: CaseFiles): Case {
  const twins = Object.values(files).find((paths) => paths.length > 1);
  if (twins) throw new Fault(`${twins.join(' and ')} play the same part in one case; keep one`);
  const [input, output, error] = [files.input[0], files.output[0], files.error[0]];
  if (!input) throw new Fault(`${output ?? error} has no input: ${basename(name)}.in is missing`);
  if (!output && !error) throw new Fault(`${input} has no expected file: ${basename(name)}.out is missing`);
  return { name, input, output, error };
}
