/** Turns the command line's PROBLEM[/CASE] filters into the cases to run. */
import { relative } from 'node:path';
import { Fault } from '../fault';
import {
  type Case,
  caseFilesOf,
  disguisedFilesOf,
  folderOf,
  isFolder,
  pathsIn,
  problemNames,
  roleOf,
  solutionOf,
  toCase,
  withoutExtension,
} from './problems';

export interface Selection {
  problems: Map<string, Case[]>;
  faults: Error[];
}

export const EMPTY_PROJECT =
  'found no solutions/*.ts here; go to the folder that holds solutions/, or start one with: run-cases new PROBLEM';

/** PROBLEM or PROBLEM/CASE, from that or from a path as the shell completes it. */
function labelOf(filter: string): string {
  const path = relative('.', filter);
  const [top, ...rest] = path.split('/');
  if (problemNames().includes(top)) return path;
  if (rest.length === 0) return path.replace(/\.ts$/, '');
  if (top === 'solutions') return withoutExtension(rest.join('/'));
  return top === 'cases' ? rest.join('/') : path;
}

export function problemNamed(filter: string): string {
  const label = labelOf(filter);
  const name = problemNames().find((problem) => same(problem, label));
  if (name === undefined) throw new Fault(`"${filter}" matches no problem in solutions/`);
  return name;
}

/** macOS may store an accented letter in another form than the keyboard sends. */
function same(a: string, b: string): boolean {
  return a.normalize() === b.normalize();
}

function covers(filter: string, label: string): boolean {
  if (roleOf(filter) && same(withoutExtension(filter), label)) return true;
  return `${label}/`.normalize().startsWith(`${filter}/`.normalize());
}

/** With `among`, only those problems are looked at, and the filters are taken to have been checked. */
export function select(filters: string[], among?: Set<string>): Selection {
  const labels = filters.map(labelOf);
  const unmatched = new Set(labels);
  const wanted = (label: string): boolean => {
    const matching = labels.filter((filter) => covers(filter, label));
    for (const filter of matching) unmatched.delete(filter);
    return labels.length === 0 || matching.length > 0;
  };
  const selection: Selection = { problems: new Map(), faults: [] };
  for (const problem of problemNames()) {
    if (among && !among.has(problem)) continue;
    if (labels.length > 0 && !labels.some((label) => same(label.split('/')[0], problem))) continue;
    attempt(selection, () => addProblem(selection, problem, wanted));
  }
  if (among) return selection;
  for (const label of unmatched) {
    selection.faults.push(new Fault(`"${filters[labels.indexOf(label)]}" matches no problem or case`));
  }
  if (labels.length === 0) selection.faults.push(...projectFaults());
  return selection;
}

function attempt(selection: Selection, step: () => void): void {
  try {
    step();
  } catch (error) {
    selection.faults.push(error as Error);
  }
}

function addProblem(selection: Selection, problem: string, wanted: (label: string) => boolean): void {
  const whole = wanted(problem);
  const files = [...caseFilesOf(problem)].filter(([name]) => wanted(`${problem}/${name}`));
  const solution = solutionOf(problem);
  const cases: Case[] = [];
  selection.problems.set(problem, cases);
  for (const [name, paths] of files) attempt(selection, () => cases.push(toCase(name, paths)));
  if (!whole) return;
  for (const path of disguisedFilesOf(problem)) {
    selection.faults.push(new Fault(`${path} is not run: take the .txt off its name`));
  }
  if (files.length === 0) {
    throw new Fault(`${solution} has no cases: put NAME.in and NAME.out in ${folderOf(problem)}/`);
  }
}

function projectFaults(): Fault[] {
  const strays = pathsIn('cases').filter((path) => roleOf(path) && !isFolder(path));
  const faults = strays.map((path) => new Fault(`${path} belongs to no problem: move it to cases/PROBLEM/`));
  return problemNames().length > 0 ? faults : [...faults, new Fault(EMPTY_PROJECT)];
}
