import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ECHO, expectFault, filesIn, folderWith, pair, verdicts, write } from './support/folders';
import { runCases } from './support/programs';

const contest = (files = {}) =>
  folderWith({
    'solutions/abc/a.ts': ECHO,
    'solutions/abc/b.js': "console.log('ok');",
    'solutions/abc/library.ts': 'const = 1;',
    'solutions/abcd.ts': ECHO,
    ...pair('cases/abc/a/1'),
    ...pair('cases/abc/b/1'),
    ...pair('cases/abcd/1'),
    ...files,
  });

function chosen(folder, ...filters) {
  const { status, stdout } = runCases(folder, ...filters);
  return `${status} ${verdicts(stdout)}`;
}

test('a filter takes a contest, one of its problems, or a path to either', () => {
  const folder = contest();
  assert.is(chosen(folder), '0 AC abc/a/1,AC abc/b/1,AC abcd/1');
  for (const filter of ['abc', 'solutions/abc/', 'cases/abc'])
    assert.is(chosen(folder, filter), '0 AC abc/a/1,AC abc/b/1');
  for (const filter of ['abc/b', 'solutions/abc/b.js', 'cases/abc/b/1.in'])
    assert.is(chosen(folder, filter), '0 AC abc/b/1');
  assert.match(runCases(folder, 'build', 'abc').stdout, /^dist\/abc\/a\.js .*\ndist\/abc\/b\.js .*\n$/);
  expectFault(runCases(folder, 'stress', 'abc'), 'is a contest');
});

test("a contest's problem.json gives defaults to its problems alone", () => {
  const loose = Object.fromEntries(['abc/a', 'abc/b', 'abcd'].map((name) => [`cases/${name}/1.out`, 'ok']));
  const files = {
    'cases/abc/problem.json': { compare: 'lines' },
    'cases/abc/b/problem.json': { compare: 'exact' },
  };
  assert.is(chosen(contest({ ...loose, ...files })), '1 AC abc/a/1,PE abc/b/1,PE abcd/1');
});

test('where the contest has a solution of its own, its subfolders are cases and libraries', () => {
  const folder = contest({ 'solutions/abc.ts': "console.log('no');" });
  assert.is(chosen(folder, 'abc'), '1 WA abc/a/1,WA abc/b/1');
  expectFault(runCases(folder, 'new', 'abc/c'), 'solutions/abc.ts already exists');
});

test("what belongs to none of a contest's problems is named", () => {
  expectFault(runCases(contest(pair('cases/abc/c/1'))), 'solutions/abc/c.ts is missing');
  expectFault(runCases(contest(), 'run', 'abc/library'), 'is a library until cases/abc/library/ exists');
  expectFault(runCases(contest(pair('cases/abc/1'))), 'cases/abc/1.in belongs to no problem');
});

test('new starts a problem in a contest, and disturbs nothing that is there', () => {
  const folder = folderWith();
  assert.is(runCases(folder, 'new', 'abc/a').status, 0);
  assert.equal(filesIn(folder), [
    'cases/abc/a/sample.in',
    'cases/abc/a/sample.out',
    'solutions/abc/a.ts',
    'tsconfig.json',
  ]);
  write(folder, { 'solutions/abc/library.ts': '' });
  expectFault(runCases(folder, 'new', 'abc'), 'that is a contest');
  expectFault(runCases(folder, 'new', 'abc/library'), 'already exists');
  expectFault(runCases(folder, 'new', 'ABC/b'), 'the same as "abc"');
  for (const name of ['..', '../x', 'nul'])
    expectFault(runCases(folder, 'import', name), 'cannot start a contest');
});

test.run();
