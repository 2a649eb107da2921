// Small solutions that are wrong in each way, or right in an unusual one.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  ECHO,
  expectVerdict,
  folderWith,
  judged,
  problemWith,
  READ,
  read,
  settings,
  verdicts,
  write,
} from './support/folders';
import { posixTest } from './support/platform';
import { CLI, execute, onTerminal, runCases } from './support/programs';

const SLOW_IS_FINE = { 'cases/p/problem.json': { timeLimitMs: 120_000 } };

test('AC takes one line, whatever is on standard error', () => {
  assert.match(
    expectVerdict('AC', `${ECHO}console.error('debug');`),
    /^AC {2}p\/1 +\d+ ms +\d+ MB\n1 passed, 0 failed\n$/,
  );
});

test('a pass that a judge might cut short comes with a warning', () => {
  const { status, stderr } = judged(`${ECHO}process.exit(0);`);
  assert.is(status, 0);
  assert.match(stderr, 'dist/p.js uses process.exit');
});

test('every usual way to read and write works', () => {
  expectVerdict(
    'AC',
    `const fs = require('fs'); fs.writeFileSync('/dev/stdout', fs.readFileSync('/dev/stdin'));`,
  );
  expectVerdict(
    'AC',
    `require('readline').createInterface({ input: process.stdin }).on('line', console.log);`,
  );
  expectVerdict('AC', `process.on('exit', () => console.log('ok'));`, {
    'cases/p/1.in': 'x'.repeat(5 << 20),
  });
});

test('what works only on a pipe fails, as it would on a judge that uses files', () => {
  expectVerdict('WA', "process.stdin.resume().on('close', () => console.log('ok'));");
  assert.match(expectVerdict('RE', `${ECHO}process.stdin.unref();`), 'unref is not a function');
});

test('opening /dev/stdout again erases nothing, as on a pipe', () => {
  const solution = `const fs = require('fs'); console.log(1);
    fs.writeFileSync('/dev/stdout', '2\\n'); fs.writeFileSync('/dev/stdout', Buffer.from('3\\n'));
    fs.writeSync(fs.openSync('/dev/fd/1', 'w'), '4\\n');
    fs.writeFile('/dev/stdout', '5\\n', () => fs.createWriteStream('/dev/stdout').end('6\\n'));`;
  expectVerdict('AC', solution, { 'cases/p/1.out': '1\n2\n3\n4\n5\n6\n' });
});

test('a million calls of console.log pass within the default memory limit', () => {
  const files = { ...SLOW_IS_FINE, 'cases/p/1.out': '1234567\n'.repeat(1e6) };
  expectVerdict('AC', `for (let i = 0; i < 1e6; i++) console.log('1234567');`, files);
});

test("the harness's environment does not reach a solution's output", () => {
  const cwd = problemWith('console.log(5);', { 'cases/p/1.out': '5\n' });
  const { stdout } = execute(process.execPath, [CLI], { cwd, env: { ...process.env, FORCE_COLOR: '1' } });
  assert.equal(verdicts(stdout), ['AC p/1']);
});

test('WA shows the difference and standard error, with control bytes escaped', () => {
  const report = expectVerdict('WA', `console.log('no\\x1b[2J'); console.error('why\\x07\\u202e');`);
  assert.match(report, '    - 1 | ok\n    + 1 | no\\x1b[2J\n');
  assert.match(report, '    standard error:\n      why\\x07\\u{202e}\n');
  assert.match(report, /\n0 passed, 1 failed\n$/);
});

test('a report stays within a screen, for 20 MB of lines or one endless line', () => {
  for (const piece of ['line\\n', '\\0\\0\\0\\0\\0']) {
    const solution = `const text = '${piece}'.repeat(4e6); process.stdout.write(text); process.stderr.write(text);`;
    const lines = expectVerdict('WA', solution, SLOW_IS_FINE).split('\n');
    assert.ok(lines.length < 35 && lines.every((line) => line.length <= 120));
  }
});

test('PE fails, and the setting that it names accepts it', () => {
  assert.match(expectVerdict('PE', ECHO, { 'cases/p/1.out': 'ok\r\n' }), '"compare": "lines"');
  expectVerdict('AC', ECHO, { 'cases/p/1.out': 'ok\r\n', 'cases/p/problem.json': { compare: 'lines' } });
});

test('a tolerance in problem.json applies', () => {
  const files = {
    'cases/p/1.out': '0.333\n',
    'cases/p/problem.json': { compare: 'tokens', tolerance: 0.001 },
  };
  expectVerdict('AC', 'console.log(1 / 3);', files);
  expectVerdict('WA', 'console.log(0 / 0);', files);
});

test('RE points at the lines of the .ts files', () => {
  const helper = 'type T = number;\n\nexport function boom(n: T): T {\n  throw new Error(`bad ` + n);\n}\n';
  const report = expectVerdict('RE', "import { boom } from '../lib/boom';\n\n\nboom(1);\n", {
    'lib/boom.ts': helper,
  });
  assert.match(report, 'lib/boom.ts:4:3: throw new Error(`bad ` + n);\n      Error: bad 1\n');
  assert.match(report, /at boom \(lib\/boom\.ts:4:9\)\n.*\(solutions\/p\.ts:4:1\)\n/);
  assert.not.match(report, /dist|node:/);
});

test('RE names a source file in any script', () => {
  const report = expectVerdict('RE', "import '../задача 2%';", { 'задача 2%.ts': 'null.x;' });
  assert.match(report, '(задача 2%.ts:1:6)');
});

test('RE keeps the message in view, after debugging output and above a deep trace', () => {
  const solution =
    'for (let i = 0; i < 50; i++) console.error(i); const f = (n: number): number => f(n + 1) + 1; f(0);';
  assert.match(expectVerdict('RE', solution), 'RangeError: Maximum call stack size exceeded');
});

test('RE in a package whose source map has no sources', () => {
  const files = {
    'node_modules/heap/index.js': 'exports.pop = () => null.top;\n//# sourceMappingURL=index.js.map\n',
    'node_modules/heap/index.js.map': { version: 3, sources: ['index.ts'], names: [], mappings: 'AAEA' },
  };
  assert.match(
    expectVerdict('RE', "import { pop } from 'heap'; pop();", files),
    'node_modules/heap/index.ts:3',
  );
});

test('RE for a status, even with the right output', () => {
  assert.match(expectVerdict('RE', `${ECHO}process.exitCode = 3;`), 'exited with status 3');
});

posixTest('RE for a signal, even with the right output', () => {
  assert.match(expectVerdict('RE', `${ECHO}process.kill(process.pid, 'SIGKILL');`), 'was killed by SIGKILL');
});

test('a .err case must fail, with those words and that output', () => {
  const failing = (words) => `console.error('${words}'); process.exitCode = 1;`;
  const files = { 'cases/p/1.err': 'bad\n' };
  expectVerdict('AC', ECHO + failing('bad'), files);
  assert.match(expectVerdict('WA', ECHO + failing('other'), files), '+ standard error');
  assert.match(expectVerdict('WA', `${ECHO}console.error('bad');`, files), 'must fail');
  expectVerdict('WA', failing('bad'), files);
  const withoutOut = (solution) =>
    runCases(folderWith({ 'solutions/p.ts': solution, 'cases/p/1.in': 'ok', ...files }));
  assert.equal([withoutOut(failing('bad')).status, withoutOut(ECHO + failing('bad')).status], [0, 1]);
});

test('TLE for a busy loop and for a wait, even after the right output', () => {
  const files = { 'cases/p/problem.json': { timeLimitMs: 200 } };
  assert.match(
    expectVerdict('TLE', `process.on('SIGTERM', () => {}); for (;;);`, files),
    'time limit of 200 ms',
  );
  expectVerdict('TLE', `${ECHO}setInterval(() => {}, 1000);`, files);
});

posixTest('MLE in the heap and in typed arrays, stopped long before the machine suffers', () => {
  const files = { 'cases/p/problem.json': { memoryLimitMb: 128, timeLimitMs: 120_000 } };
  for (const piece of ['Array(1e5).fill(0.5)', 'new Uint8Array(1e6).fill(1)']) {
    const report = expectVerdict('MLE', `const all = []; for (;;) all.push(${piece});`, files);
    assert.ok(Number(/(\d+) MB\n/.exec(report)[1]) < 1000, report);
  }
});

test('MLE for a peak at the very end', () => {
  expectVerdict(
    'MLE',
    `${ECHO}process.on('exit', () => new Uint8Array(1.2e8).fill(1));`,
    settings({ memoryLimitMb: 128 }),
  );
});

test('garbage counts against the memory limit, and the report says so', () => {
  const churn = 'let kept = []; for (let i = 0; i < 300; i++) kept = [Array(5e5).fill(i), kept[0]];';
  const files = { 'cases/p/problem.json': { memoryLimitMb: 80, timeLimitMs: 120_000 } };
  assert.match(expectVerdict('MLE', ECHO + churn, files), 'garbage that has not been collected yet counts');
});

test('OLE on either stream', () => {
  for (const stream of [1, 2]) {
    expectVerdict(
      'OLE',
      `const b = Buffer.alloc(1 << 20); for (;;) require('fs').writeSync(${stream}, b);`,
      SLOW_IS_FINE,
    );
  }
});

test("a memory figure is the solution's own, however large the harness is", () => {
  const cwd = problemWith(ECHO, { 'ballast.cjs': 'globalThis.ballast = Buffer.alloc(400 << 20, 1);' });
  const { memoryMb } = JSON.parse(
    execute(process.execPath, ['-r', './ballast.cjs', CLI, '--json'], { cwd }).stdout,
  );
  assert.ok(memoryMb > 20 && memoryMb < 200, `${memoryMb} MB`);
});

test('a harness that stalls past the time limit does not make a TLE', () => {
  const stall = `const cp = require('child_process'), { spawn } = cp;
    cp.spawn = (...args) => {
      if (args[2].env?.RUN_CASES_PROBE) setImmediate(() => {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3500);
        require('fs').appendFileSync('stalls', 'once');
      });
      return spawn(...args);
    };`;
  const cwd = problemWith(ECHO, { 'stall.cjs': stall });
  assert.equal(verdicts(execute(process.execPath, ['-r', './stall.cjs', CLI], { cwd }).stdout), ['AC p/1']);
  assert.is(read(cwd, 'stalls'), 'once');
});

test('CE goes to every case, is explained once, and removes the older bundle', () => {
  const folder = problemWith(ECHO, { 'cases/p/2.in': '', 'cases/p/2.out': '' });
  assert.is(runCases(folder).status, 0);
  const { status, stdout } = runCases(write(folder, { 'solutions/p.ts': `${READ}const = 1;` }));
  assert.equal([status, verdicts(stdout)], [1, ['CE p/1', 'CE p/2']]);
  assert.is(stdout.match(/solutions\/p\.ts:2:6/g).length, 1);
  assert.not(existsSync(join(folder, 'dist/p.js')));
});

test('--json prints one object per case and nothing else', () => {
  const folder = problemWith(ECHO, {
    'solutions/q.ts': 'const = 1;',
    'cases/q/a.in': '',
    'cases/q/a.out': '',
  });
  const { status, stdout } = runCases(folder, '--json');
  const [first, ...rest] = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  assert.equal(
    { ...first, ms: first.ms > 0, memoryMb: first.memoryMb > 0 },
    { problem: 'p', case: '1', verdict: 'AC', ms: true, memoryMb: true },
  );
  assert.equal([status, rest], [1, [{ problem: 'q', case: 'a', verdict: 'CE', ms: 0, memoryMb: 0 }]]);
});

posixTest('colour appears on a terminal, and not under NO_COLOR', () => {
  const cwd = problemWith(ECHO);
  assert.ok(onTerminal(`"$NODE" '${CLI}'`, { cwd }).includes('\x1b[32mAC'));
  assert.match(onTerminal(`"$NODE" '${CLI}'`, { cwd, env: { NO_COLOR: '1' } }), /^AC {2}p\/1[ -~\r\n]+$/);
});

test.run();
