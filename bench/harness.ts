import { spawn } from 'node:child_process';
import { appendFileSync, cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { shellWord } from '../harness/process/platform';
import { scratchPath } from '../harness/process/scratch';
import { emptyNode, medians, NODE, type Row, time, timer, times } from './tools';

/** The file that an installed `run-cases` runs. */
const CLI = resolve('dist/cli/run-cases.js');

/** A project with uva482, and so many copies of its sample. */
function project(cases: number): string {
  const folder = scratchPath();
  cpSync('solutions/uva482.ts', join(folder, 'solutions/p.ts'));
  for (let i = 0; i < cases; i++) {
    for (const kind of ['in', 'out'])
      cpSync(`cases/uva482/sample.${kind}`, join(folder, `cases/p/${i}.${kind}`));
  }
  return folder;
}

/** The median times of a save and of an empty Node program. */
async function watching(cwd: string): Promise<number[]> {
  const child = spawn(process.execPath, [CLI, '--watch', '--json'], {
    cwd,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const verdicts = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const saveAndWait = async (): Promise<number> => {
    await sleep(100);
    const saved = performance.now();
    appendFileSync(join(cwd, 'solutions/p.ts'), '\n');
    if (JSON.parse((await verdicts.next()).value).verdict !== 'AC')
      throw new Error('the watched case failed');
    return performance.now() - saved;
  };
  try {
    await verdicts.next();
    return await medians(21, saveAndWait, emptyNode());
  } finally {
    child.kill();
  }
}

export async function* harness(): AsyncGenerator<Row> {
  const [few, many] = [50, 500].map((cases) => `cd ${shellWord(project(cases))} && `);
  const judge = `${NODE} ${shellWord(CLI)} --jobs 2`;
  const loop = `for f in cases/p/*.in; do ${NODE} dist/p.js < $f | cmp - \${f%in}out || exit 1; done`;
  const [fifty, looped, fiveHundred] = await medians(
    7,
    timer(few + judge),
    timer(few + loop),
    timer(many + judge),
  );
  const [saved, empty] = await watching(project(1));
  yield ['work', 'run-cases', 'against', 'ratio'];
  yield ['50 tiny cases', time(fifty), `a shell loop with cmp, ${time(looped)}`, times(fifty / looped)];
  yield ['500 tiny cases', time(fiveHundred), `its own 50, ${time(fifty)}`, times(fiveHundred / fifty)];
  yield [
    '`--watch`, from a save to the verdict',
    time(saved),
    `empty Node, ${time(empty)}`,
    times(saved / empty),
  ];
}
