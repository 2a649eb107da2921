// What both programs promise, beyond what a case file can express.
import { closeSync, openSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, read } from './support/folders';
import { execute, ROOT, shell, solve } from './support/programs';

const PROGRAMS = [
  { name: 'uva482', limitMb: 512, long: `100000\n${'2 1\na b\n'.repeat(100_000)}`, firstLine: 'b\n' },
  {
    name: 'rotations',
    limitMb: 16,
    long: '1\nABCD1EFGH\nABCD1EFGH\n10\n',
    firstLine: `${'1 1  '.repeat(9)}1 3\n`,
  },
];

for (const { name, limitMb, long, firstLine } of PROGRAMS) {
  const [sample, answer] = ['in', 'out'].map((extension) => read(ROOT, `cases/${name}/sample.${extension}`));
  const refusal = { status: 1, stdout: '', stderr: `the input is larger than ${limitMb} MiB\n` };

  test(`${name}: the bundle is small, and runs with no file beside it`, () => {
    const code = readFileSync(join(ROOT, `dist/${name}.js`));
    assert.ok(code.length < 50_000, `${code.length} bytes`);
    const ran = execute(process.execPath, ['main.js'], {
      cwd: folderWith({ 'main.js': code }),
      input: sample,
    });
    assert.equal(ran, { status: 0, stdout: answer, stderr: '' });
  });

  test(`${name}: text after the last case gets a warning and status 0`, () => {
    const stderr = `line ${sample.split('\n').length + 1}: warning: ignored text after the last case\n`;
    assert.equal(solve(name, `${sample}\nthe end\n`), { status: 0, stdout: answer, stderr });
  });

  test(`${name}: a file past the limit is refused before any of it is read`, () => {
    const path = join(folderWith({ big: 'unread' }), 'big');
    truncateSync(path, (limitMb << 20) + 1);
    const ran = shell(`{ "$NODE" dist/${name}.js; echo $?; head -c 6; } < '${path}'`);
    assert.equal(ran, { status: 0, stdout: '1\nunread', stderr: refusal.stderr });
  });

  test(`${name}: an endless stream is refused`, () => {
    const zeros = openSync('/dev/zero', 'r');
    assert.equal(solve(name, undefined, [], { stdio: [zeros, 'pipe', 'pipe'] }), refusal);
    closeSync(zeros);
  });

  test(`${name}: input may trickle in, and output arrives whole through a slow pipe`, () => {
    const script = `{ dd bs=1 count=3 2>/dev/null; sleep 0.2; cat; } | "$NODE" dist/${name}.js | { sleep 0.6; cat; }`;
    const { stdout } = shell(script, { input: long });
    assert.ok(stdout.length > 400_000);
    assert.ok(stdout === solve(name, long).stdout);
  });

  test(`${name}: a reader that closes early ends it quietly`, () => {
    const ran = shell(`set -o pipefail; "$NODE" dist/${name}.js | head -1`, { input: long });
    assert.equal(ran, { status: 0, stdout: firstLine, stderr: '' });
  });

  test(`${name}: a folder as input gets one line, and no stack trace`, () => {
    const { status, stderr } = shell(`"$NODE" dist/${name}.js < .`);
    assert.is(status, 1);
    assert.match(stderr, /^EISDIR.*\n$/);
  });
}

test.run();
