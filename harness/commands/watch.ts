/** `run-cases --watch`: judges a problem again whenever one of its files changes. */
import { basename, resolve } from 'node:path';
import type { Status } from '../fault';
import { endAllProcesses } from '../process/run';
import { folderOf, isFolder, pathsBelow, problemNames, withoutExtension } from '../project/problems';
import { select } from '../project/select';
import { type Options, remark, runCases } from './cases';
import { watchFolders } from './watcher';

export async function watchCases(filters: string[], options: Options): Promise<Status> {
  let selection = select(filters);
  if (filters.length > 0 && selection.problems.size === 0) return runCases(selection, options);
  const imports = new Map<string, string[]>();
  const changed = new Set<string>();
  let round = new AbortController();
  let wake = (): void => {};
  const refresh = watchFolders(
    () => [...projectFolders(), ...[...imports.values()].flat()],
    (paths) => {
      for (const problem of problemNames()) {
        if (paths.some((path) => affects(path, problem, imports.get(problem)))) changed.add(problem);
      }
      // Nobody wants to wait for the verdicts of a version that they have just replaced.
      if ([...changed].some((problem) => selection.problems.has(problem))) round.abort();
      wake();
    },
  );
  const onInputs = (problem: string, inputs: string[]): void => {
    const known = imports.get(problem);
    imports.set(problem, inputs);
    if (`${known}` !== `${inputs}`) refresh();
  };
  for (;;) {
    round = new AbortController();
    await runCases(selection, { ...options, onInputs, signal: round.signal });
    endAllProcesses();
    if (round.signal.aborted) for (const problem of selection.problems.keys()) changed.add(problem);
    else remark(options, 'watching for changes; Ctrl-C to stop', '');
    do {
      while (changed.size === 0) await new Promise<void>((done) => (wake = done));
      selection = select(filters, changed);
      changed.clear();
    } while (selection.problems.size + selection.faults.length === 0);
  }
}

function projectFolders(): string[] {
  return ['.', 'solutions', 'cases', ...pathsBelow('cases').filter(isFolder)].map((path) => resolve(path));
}

function affects(path: string, problem: string, imports: string[] = []): boolean {
  const folder = resolve(folderOf(problem));
  const files = [resolve('solutions', `${problem}.ts`), ...imports];
  if (path.startsWith(`${folder}/`) && !basename(path).startsWith('.')) return true;
  if ([folder, ...files].some((own) => `${own}/`.startsWith(`${path}/`))) return true;
  // An import may leave its file's extension out, or give another.
  return files.some((file) => [file, withoutExtension(file)].includes(withoutExtension(path)));
}
