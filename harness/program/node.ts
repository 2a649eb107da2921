/** The command lines that get run. */
import { join, resolve } from 'node:path';
import { Fault } from '../fault';
import { type Limits, NO_INPUT, type Program, run } from '../process/run';

export const NO_LIMITS: Limits = { timeLimitMs: Infinity, memoryLimitMb: Infinity };

export function nodeProgram(node: string, args: string[], limits: Limits): Program {
  return { command: node, args: ['-r', join(__dirname, 'probe.cjs'), ...args], limits };
}

export function shellProgram(command: string): Program {
  return { command: '/bin/sh', args: ['-c', command], limits: NO_LIMITS, cwd: '.' };
}

/** Checks --node once, so that a wrong path is a broken set-up and not a verdict on every case. */
export async function findNode(given?: string): Promise<string> {
  if (given === undefined) return process.execPath;
  const node = given.includes('/') ? resolve(given) : given;
  const limits = { timeLimitMs: 30_000, memoryLimitMb: 1024 };
  const { stdout } = await run({ command: node, args: ['--version'], limits }, NO_INPUT);
  const [version, major] = /^v(\d+)\.\S+/.exec(`${stdout}`) ?? [];
  if (!version) throw new Fault(`--node ${given} is not Node: it printed no version`);
  if (Number(major) < 12) throw new Fault(`--node ${given} is Node ${version}; 12 or later is needed`);
  return node;
}
