/** Temporary files, all in one folder that goes when the harness exits. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

let folder: string | undefined;
let used = 0;

/** A path that nothing else uses. */
export function scratchPath(extension = ''): string {
  if (!folder) {
    folder = mkdtempSync(join(tmpdir(), 'run-cases-'));
    process.on('exit', () => rmSync(folder as string, { recursive: true, force: true }));
  }
  return join(folder, `${++used}${extension}`);
}

/** Lends the path of a file with these bytes. */
export async function withFile<Result>(
  bytes: Buffer,
  use: (path: string) => Promise<Result>,
): Promise<Result> {
  const path = scratchPath();
  writeFileSync(path, bytes);
  try {
    return await use(path);
  } finally {
    rmSync(path, { force: true });
  }
}
