/** Reports changes in a set of folders that may itself change. */
import { type FSWatcher, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { isFolder } from '../project/problems';

/** One save is often several events. */
const SETTLE_MS = 15;

/**
 * Folders are watched rather than files, since an editor that saves by renaming replaces the file. So a path
 * that is a file, or does not exist yet, stands for the nearest folder above it. Returns a function that asks for
 * the paths again, which also happens after every change.
 */
export function watchFolders(folders: () => string[], onChange: (paths: string[]) => void): () => void {
  const paths = new Set<string>();
  let watchers: FSWatcher[] = [];
  const settle = (): void => {
    const changed = [...paths];
    paths.clear();
    refresh();
    onChange(changed);
  };
  const open = (folder: string): FSWatcher[] => {
    try {
      const watcher = watch(folder, (_, name) => {
        if (paths.size === 0) setTimeout(settle, SETTLE_MS);
        paths.add(join(folder, name ?? ''));
      });
      return [watcher];
    } catch (error) {
      // It has just been removed, which its parent will report.
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
      throw error;
    }
  };
  const refresh = (): void => {
    const old = watchers;
    watchers = [...new Set(folders().map(nearestFolder))].flatMap(open);
    for (const watcher of old) watcher.close();
  };
  refresh();
  return refresh;
}

function nearestFolder(path: string): string {
  return isFolder(path) ? path : nearestFolder(dirname(path));
}
