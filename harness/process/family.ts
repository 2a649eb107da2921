/** Finds, weighs and ends the processes of a run. */
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

interface Process {
  pid: number;
  parent: number;
  kb: number;
  environment: string;
}

/** A process may end, or belong to another user, and then tells nothing. */
function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}

function field(status: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0);
}

/** Cheap enough to ask a hundred times a second. It is 0 on a system with no /proc. */
export function peakKb(pid: number): number {
  return field(readProc(pid, 'status'), 'VmHWM');
}

function fromProc(): Process[] {
  const pids = readdirSync('/proc').map(Number).filter(Boolean);
  return pids.map((pid) => {
    const status = readProc(pid, 'status');
    return {
      pid,
      parent: field(status, 'PPid'),
      kb: field(status, 'VmHWM'),
      environment: readProc(pid, 'environ'),
    };
  });
}

function fromPs(): Process[] {
  const table = execFileSync('ps', ['-axEww', '-o', 'pid=,ppid=,rss=,command='], { maxBuffer: 1 << 28 });
  return `${table}`.split('\n').map((line) => {
    const [pid, parent, kb] = line.trim().split(/\s+/, 3).map(Number);
    return { pid, parent, kb, environment: line };
  });
}

function listProcesses(): Process[] {
  return process.platform === 'linux' ? fromProc() : fromPs();
}

/** Listing every process takes milliseconds, so all the runs share one list until it is this old. */
export const CENSUS_MS = 250;
let census = { taken: -Infinity, all: [] as Process[] };

/** The peak of the largest process in a family, as of the last census. */
export function familyPeakKb(mark: string): number {
  if (performance.now() - census.taken > CENSUS_MS)
    census = { taken: performance.now(), all: listProcesses() };
  return Math.max(0, ...familyOf(mark, census.all).map(({ kb }) => kb));
}

/**
 * The processes with a mark in their environment, and their descendants. The mark finds a child that has left the
 * process group and outlived its parent; descent finds one that was given another environment.
 */
function familyOf(mark: string, all: Process[]): Process[] {
  const family = new Set(all.filter(({ environment }) => environment.includes(mark)));
  for (const { pid } of family) for (const other of all) if (other.parent === pid) family.add(other);
  return [...family];
}

/** A negative id stands for a process group. */
export function kill(id: number): void {
  try {
    process.kill(id, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** Goes round until it finds nobody new, since a process may start another just before it is killed. */
export function killFamily(mark: string): void {
  const killed = new Set<number>();
  for (let known = -1; known < killed.size; ) {
    known = killed.size;
    for (const { pid } of familyOf(mark, listProcesses())) {
      kill(pid);
      killed.add(pid);
    }
  }
}
