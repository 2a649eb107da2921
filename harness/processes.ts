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

/**
 * The processes with a mark in their environment, and their descendants. The mark finds a child that has left the
 * process group and outlived its parent; descent finds one that was given another environment.
 */
export function familyOf(mark: string): Process[] {
  const all = process.platform === 'linux' ? fromProc() : fromPs();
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
    for (const { pid } of familyOf(mark)) {
      kill(pid);
      killed.add(pid);
    }
  }
}
