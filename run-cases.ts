#!/usr/bin/env node
import { availableParallelism, constants } from 'node:os';
import { parseArgs } from 'node:util';
import { bench } from './harness/commands/bench';
import { buildAll } from './harness/commands/build';
import { runCases } from './harness/commands/cases';
import { importProblems } from './harness/commands/import';
import { newProblem } from './harness/commands/new';
import { stress } from './harness/commands/stress';
import { watchCases } from './harness/commands/watch';
import { Fault, Status } from './harness/fault';
import { findNode } from './harness/program/node';
import { SUBCOMMANDS } from './harness/project/scaffold';
import { problemNamed, select } from './harness/project/select';
import { say, showProgress } from './harness/report/terminal';
import { reportFault } from './harness/report/verdicts';
import { version } from './package.json';

const USAGE = `Usage: run-cases [PROBLEM[/CASE]...] [--jobs N] [--node PATH] [--watch] [--json]
       run-cases build [PROBLEM...]
       run-cases stress PROBLEM [--runs N] [--seed N] [--size N] [--node PATH]
       run-cases bench PROBLEM [--size N | --input FILE] [--vs COMMAND]... [--runs N]
       run-cases new PROBLEM
       run-cases import [--port N]
       run-cases --help | --version

Bundles solutions/PROBLEM.ts into dist/PROBLEM.js, runs it on every
cases/PROBLEM/CASE.in, and compares what it prints with CASE.out.

  --jobs N      cases to run at once (default: one per core)
  --node PATH   the Node to run the solution on, version 12 or later
  --watch       judge a problem again when one of its files changes
  --json        print one JSON object per case

build   write the bundles to submit, and print their sizes
stress  judge against reference.ts on inputs from generate.ts
  --runs N      how many inputs (default 100)
  --seed N      the first seed (default: a random one)
  --size N      one size for all inputs (default: 1, 2, 3...)
bench   time the bundle beside other commands
  --size N      the size to ask generate.ts for (default 1000)
  --input FILE  use this input instead
  --vs COMMAND  a shell command to compare with; may be repeated
  --runs N      timed runs of each (default 10)
new     start a solution and an empty case
import  receive problems from the Competitive Companion browser extension
  --port N      the port on 127.0.0.1 (default 10043)

Exit status: 0 all passed, 1 a case failed, 2 wrong usage or a broken set-up,
130 interrupted.`;

const FLAGS = {
  jobs: { type: 'string' },
  node: { type: 'string' },
  watch: { type: 'boolean' },
  json: { type: 'boolean' },
  runs: { type: 'string' },
  seed: { type: 'string' },
  size: { type: 'string' },
  input: { type: 'string' },
  vs: { type: 'string', multiple: true },
  port: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>['values'];

interface Command {
  flags: (keyof Flags)[];
  /** How many names it takes, if not any number. */
  names?: 0 | 1;
  run(names: string[], flags: Flags): Status | Promise<Status>;
}

const COMMANDS: Record<string, Command> = {
  '': {
    flags: ['jobs', 'node', 'watch', 'json'],
    async run(filters, flags) {
      const jobs = whole(flags, 'jobs', 1) ?? availableParallelism();
      const options = { jobs, node: await findNode(flags.node), json: flags.json === true };
      return flags.watch ? watchCases(filters, options) : runCases(select(filters), options);
    },
  },
  build: { flags: [], run: buildAll },
  stress: {
    flags: ['runs', 'seed', 'size', 'node'],
    names: 1,
    run: async ([name], flags) =>
      stress(problemNamed(name), {
        runs: whole(flags, 'runs', 1) ?? 100,
        seed: whole(flags, 'seed', 0) ?? Math.floor(Math.random() * 1e6),
        size: whole(flags, 'size', 1),
        node: await findNode(flags.node),
      }),
  },
  bench: {
    flags: ['size', 'input', 'vs', 'runs'],
    names: 1,
    run([name], { input, vs = [], ...flags }) {
      if (input !== undefined && flags.size !== undefined)
        throw misuse('--size and --input cannot be used together');
      const [size = 1000, runs = 10] = [whole(flags, 'size', 1), whole(flags, 'runs', 1)];
      return bench(problemNamed(name), { size, input, vs, runs });
    },
  },
  new: { flags: [], names: 1, run: ([name]) => newProblem(name) },
  import: {
    flags: ['port'],
    names: 0,
    run: (_, flags) => importProblems(whole(flags, 'port', 0, 65535) ?? 10043),
  },
};

function misuse(cause: string): Fault {
  return new Fault(`${cause}; see run-cases --help`);
}

function whole(flags: Flags, flag: keyof Flags, least: number, most = 2 ** 52): number | undefined {
  const text = flags[flag];
  if (text === undefined) return undefined;
  if (/^\d+$/.test(`${text}`) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw misuse(
    `--${flag} takes a whole number from ${least}${most < 2 ** 52 ? ` to ${most}` : ''}, not "${text}"`,
  );
}

function parse(): { values: Flags; positionals: string[] } {
  try {
    return parseArgs({ options: FLAGS, allowPositionals: true });
  } catch (error) {
    // The sentences after the first are about positional arguments that start with a dash.
    throw misuse((error as Error).message.split(/\.\s/)[0]);
  }
}

async function main(): Promise<Status> {
  const { values: flags, positionals: names } = parse();
  if (flags.help || flags.version) {
    say(flags.help ? USAGE : version);
    return Status.Passed;
  }
  const subcommand = SUBCOMMANDS.includes(names[0]) ? (names.shift() as string) : '';
  const command = COMMANDS[subcommand];
  const stray = (Object.keys(flags) as (keyof Flags)[]).find((flag) => !command.flags.includes(flag));
  if (stray) throw misuse(`--${stray} does not go with ${subcommand || 'running cases'}`);
  if (command.names !== undefined && names.length !== command.names) {
    throw misuse(`${subcommand} takes ${command.names ? 'one problem name' : 'no problem name'}`);
  }
  return command.run(names, flags);
}

// Leaving through process.exit runs the exit listeners that end every process and remove the scratch files.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const) {
  process.on(signal, () => {
    showProgress('');
    process.exit(128 + constants.signals[signal]);
  });
}
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? 128 + constants.signals.SIGPIPE : reportFault(error)),
);
process.on('uncaughtException', (error) => process.exit(reportFault(error)));

main()
  .catch(reportFault)
  .then((status) => {
    process.exitCode = status;
  });
