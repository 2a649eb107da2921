/** `run-cases import`: stores the problems that Competitive Companion sends. */

import { keepStart, visible } from '../escape';
import { create, createCase } from '../project/create';
import { nameFor } from '../project/names';
import { caseFilesOf, folderOf } from '../project/problems';
import { createSolution } from '../project/scaffold';
import { settingsPath } from '../project/settings';
import { colour, say } from '../report/terminal';
import { indent, reportFault } from '../report/verdicts';
import { listen, type Task } from './companion';

/** Node alone takes about 40 MB. */
const LEAST_MEMORY_MB = 64;

export async function importProblems(port: number): Promise<never> {
  const address = await listen(port, store, reportFault);
  say(`listening on ${address} for Competitive Companion; Ctrl-C to stop`);
  return new Promise(() => {});
}

function store(task: Task): void {
  const problem = nameFor(task.name, task.url);
  // The settings go first: they are what the problem is known by, should the rest fail and be sent again.
  const settings = create(settingsPath(problem), `${JSON.stringify(settingsOf(task), null, 2)}\n`);
  // A sample that the user has renamed or removed stays that way.
  const samples = caseFilesOf(problem).size > 0 ? [] : task.tests;
  const written = [
    ...settings,
    ...createSolution(problem, task.name, task.url),
    ...samples.flatMap(({ input, output }, i) => createCase(problem, `sample-${i + 1}`, input, output)),
  ];
  const lines = [
    ...(settings.length > 0 ? [] : ['already imported: kept its solution, cases and settings']),
    ...written.map((path) => `wrote ${path}`),
    ...[...(settings.length > 0 ? limitNotes(task) : []), ...obstacles(task, problem)].map(
      (note) => `note: ${note}`,
    ),
  ];
  const tidy = (text: string): string => keepStart(visible(text), 200);
  say(`${colour.bold(tidy(problem))}: ${tidy(task.name)}`, ...indent(lines.map(tidy)));
}

function settingsOf({ name, url, timeLimit, memoryLimit }: Task): object {
  const memoryLimitMb = memoryLimit === null ? undefined : Math.max(memoryLimit, LEAST_MEMORY_MB);
  return { name, url, timeLimitMs: timeLimit || undefined, memoryLimitMb };
}

function* limitNotes({ timeLimit, memoryLimit }: Task): Generator<string> {
  if (!timeLimit) yield 'it came with no time limit, so the default applies';
  if (memoryLimit === null) yield 'it came with no memory limit, so the default applies';
  else if (memoryLimit < LEAST_MEMORY_MB) {
    yield `its memory limit of ${memoryLimit} MB is stored as ${LEAST_MEMORY_MB}, since Node alone takes about 40`;
  }
  if (timeLimit && timeLimit < 100)
    yield `its time limit is ${timeLimit} ms, and Node alone takes about 30 to start`;
}

function* obstacles({ tests, interactive, input, output }: Task, problem: string): Generator<string> {
  if (tests.length === 0) yield `it has no samples; add NAME.in and NAME.out to ${folderOf(problem)}/`;
  if (interactive)
    yield 'it is interactive, which run-cases cannot judge: a case is a fixed input and output';
  for (const [direction, stream] of Object.entries({ input, output })) {
    if (!stream || stream.type.startsWith('std')) continue;
    const file = stream.fileName ? `the file ${stream.fileName}` : 'a file';
    yield `the judge uses ${file} for ${direction}, but run-cases uses standard ${direction}`;
  }
}
