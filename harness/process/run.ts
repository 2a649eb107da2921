/** Runs one program within limits. Every solution, helper and benchmarked command starts here. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, statSync } from 'node:fs';
import { Fault } from '../fault';
import { CENSUS_MS, familyPeakKb, kill, killFamily, peakKb } from './family';
import { scratchPath } from './scratch';

export interface Limits {
  timeLimitMs: number;
  memoryLimitMb: number;
}

export interface Program {
  command: string;
  args: string[];
  limits: Limits;
  /** By default an empty folder, so that no stray input.txt can sway a verdict. */
  cwd?: string;
}

export interface Run {
  code: number | null;
  signal: string | null;
  /** It ended on an uncaught exception, which exits 1 just as a deliberate failure may. */
  crashed: boolean;
  exceeded?: 'TLE' | 'MLE' | 'OLE';
  ms: number;
  memoryMb: number;
  stdout: Buffer;
  stderr: Buffer;
}

type Ending = Pick<Run, 'code' | 'signal' | 'crashed' | 'ms' | 'memoryMb'>;
type Files = Record<'cwd' | 'stdout' | 'stderr' | 'note', string>;

export const OUTPUT_LIMIT_MB = 256;
export const NO_INPUT = '/dev/null';

const POLL_MS = 10;

/** A judge sets none of the four left out. They colour output, load code, or double Node's start-up time. */
const { FORCE_COLOR, NODE_OPTIONS, NODE_PATH, NODE_EXTRA_CA_CERTS, ...environment } = process.env;

/** Names the variable that marks each run's processes. A harness that runs under another has its own. */
const MARK = `RUN_CASES_${process.pid}_${Date.now()}`;
let started = 0;

export async function run(program: Program, input: string): Promise<Run> {
  const files = { cwd: scratchPath(), stdout: scratchPath(), stderr: scratchPath(), note: scratchPath() };
  mkdirSync(files.cwd);
  try {
    const id = `${++started};`;
    const ending = await supervise(start(program, input, files, id), program, files, `${MARK}=${id}`);
    return conclude(ending, program.limits, files);
  } finally {
    for (const path of Object.values(files)) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** That includes any that a finished run has left behind outside its process group. */
export function endAllProcesses(): void {
  killFamily(`${MARK}=`);
}

/** The streams are files. Node's pipes are sockets, on which /dev/stdin cannot be opened and output queues up. */
function start({ command, args, cwd }: Program, input: string, files: Files, id: string): ChildProcess {
  if (started === 1) process.prependListener('exit', endAllProcesses);
  const stdio = [openSync(input, 'r'), openSync(files.stdout, 'a'), openSync(files.stderr, 'a')];
  const env = { ...environment, [MARK]: id, RUN_CASES_NOTE: files.note };
  try {
    return spawn(command, args, { stdio, env, cwd: cwd ?? files.cwd, detached: true });
  } finally {
    for (const descriptor of stdio) closeSync(descriptor);
  }
}

async function supervise(child: ChildProcess, program: Program, files: Files, mark: string): Promise<Ending> {
  const begun = performance.now();
  const { pid } = child;
  if (pid === undefined)
    throw new Fault(`cannot run ${program.command}: ${(await once(child, 'error'))[0].code}`);
  let [kb, stopped] = [0, false];
  const poll = setInterval(() => {
    const ms = performance.now() - begun;
    kb = Math.max(kb, peakKb(pid), ms > CENSUS_MS ? familyPeakKb(mark) : 0);
    if (!limitPassed(ms, kb / 1024, program.limits, files)) return;
    stopped = true;
    killFamily(mark);
    kill(-pid);
  }, POLL_MS);
  const [code, signal] = await once(child, 'exit');
  const elapsed = performance.now() - begun;
  clearInterval(poll);
  kill(-pid);
  // A program that had exited by the time a late poll came to stop it keeps its own figures.
  const note = stopped && signal ? undefined : readNote(files.note);
  const memoryMb = Math.max(kb, note?.kb ?? 0) / 1024;
  return { code, signal, crashed: note?.crashed ?? false, ms: note?.ms ?? elapsed, memoryMb };
}

/** What probe.cjs wrote, if the program carried it and lived to exit. */
function readNote(path: string): { ms: number; kb: number; crashed: boolean } | undefined {
  const text = existsSync(path) && readFileSync(path, 'utf8');
  return text ? JSON.parse(text) : undefined;
}

function limitPassed(ms: number, memoryMb: number, limits: Limits, files: Files): Run['exceeded'] {
  if (Math.max(statSync(files.stdout).size, statSync(files.stderr).size) > OUTPUT_LIMIT_MB << 20)
    return 'OLE';
  if (memoryMb > limits.memoryLimitMb) return 'MLE';
  return ms > limits.timeLimitMs ? 'TLE' : undefined;
}

function conclude(ending: Ending, limits: Limits, files: Files): Run {
  const exceeded = limitPassed(ending.ms, ending.memoryMb, limits, files);
  if (exceeded) return { ...ending, exceeded, stdout: Buffer.alloc(0), stderr: Buffer.alloc(0) };
  const [stdout, stderr] = [readFileSync(files.stdout), readFileSync(files.stderr)];
  // One large request can fail before the memory is ever resident.
  const starved = ending.crashed
    ? stderr.includes('RangeError: Array buffer allocation failed')
    : ending.signal !== null && stderr.includes('JavaScript heap out of memory');
  return { ...ending, exceeded: starved ? 'MLE' : undefined, stdout, stderr };
}
