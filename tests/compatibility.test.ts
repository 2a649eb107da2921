// version-1/ is a user's folder in the first stored format, started with the `new` and `import` of commit 4b391a1.
// It must never be edited.
import { cpSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesIn, folderWith, read, verdicts } from './support/folders';
import { runCases } from './support/programs';

test('a folder of format version 1 is judged, stressed and built as it was, and stays unchanged', () => {
  const [stored, folder] = [`${__dirname}/version-1`, folderWith()];
  cpSync(stored, folder, { recursive: true });
  const { status, stdout, stderr } = runCases(folder);
  const all = ['AC a-factors/sample-1', 'AC refuses/1', 'AC sums/more/2', 'AC sums/sample'];
  assert.equal([status, verdicts(stdout), stderr], [0, all, '']);
  assert.match(runCases(folder, 'stress', 'sums', '--runs', '2').stdout, /^2 passed/);
  assert.match(runCases(folder, 'build').stdout, /^(dist\/(a-factors|refuses|sums)\.js {2}\d+ bytes\n){3}$/);
  for (const path of filesIn(stored)) assert.is(read(folder, path), read(stored, path));
});

test.run();
