import { rmSync, statSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, read } from './support/folders';
import { execute, runCases } from './support/programs';

const build = (solution) => runCases(folderWith({ 'solutions/p.ts': solution }), 'build');

test('inlines packages and helpers, prints the size, and runs below "type": "module"', () => {
  const cwd = folderWith({
    'package.json': { type: 'module' },
    'node_modules/twice/package.json': {},
    'node_modules/twice/index.js': 'module.exports = (n) => 2 * n;',
    'solutions/lib/base.ts': 'export const base: number = 21;',
    'solutions/p.ts': `import { writeSync } from 'node:fs'; import twice from 'twice'; import { base } from './lib/base';
      writeSync(1, String(twice?.(base)));`,
  });
  const { status, stdout, stderr } = runCases(cwd, 'build');
  assert.equal([status, stderr], [0, '']);
  assert.is(stdout.replace(',', ''), `dist/p.js  ${statSync(`${cwd}/dist/p.js`).size} bytes\n`);
  assert.not.match(read(cwd, 'dist/p.js'), /\?\.|node:fs|sourceMappingURL/);
  for (const folder of ['node_modules', 'solutions']) rmSync(`${cwd}/${folder}`, { recursive: true });
  assert.is(execute(process.execPath, ['dist/p.js'], { cwd }).stdout, '42');
});

test('warns past 50,000 bytes', () => {
  const { status, stderr } = build(`console.log('${'x'.repeat(50_000)}');`);
  assert.equal([status, stderr.includes('over 50,000 bytes')], [0, true]);
});

test('warns of process.exit however it is reached, and not of what only looks like it', () => {
  const uses = [
    'process.exit(0);',
    "import { exit } from 'node:process'; exit(0);",
    "import p from 'process'; p.exit();",
    'globalThis.process.exit();',
    'const { exit } = process; exit();',
  ];
  for (const solution of uses) assert.match(build(solution).stderr, 'uses process.exit');
  assert.is(build("// process.exit(0)\nprocess.exitCode = 1; console.log('process.exit()');").stderr, '');
});

test('a solution that does not bundle exits 1, and the others are still built', () => {
  const ran = runCases(folderWith({ 'solutions/a.ts': "import 'absent';", 'solutions/b.ts': '' }), 'build');
  assert.is(ran.status, 1);
  assert.match(ran.stderr, 'Could not resolve "absent"');
  assert.match(ran.stdout, /^dist\/b\.js/);
});

test('a dist/package.json that would break the bundles is a broken set-up', () => {
  const { status, stderr } = runCases(
    folderWith({ 'solutions/p.ts': '', 'dist/package.json': { type: 'module' } }),
    'build',
  );
  assert.equal([status, stderr.includes('dist/package.json')], [2, true]);
});

test.run();
