/** A problem's checker, generator and reference. When one of them fails, the set-up is broken, not the solution. */
import { existsSync } from 'node:fs';
import { Fault } from '../fault';
import { type Limits, NO_INPUT, type Run, run } from '../process/run';
import { scratchPath } from '../process/scratch';
import { type Bundle, bundleFile } from '../program/bundle';
import { nodeProgram } from '../program/node';
import { mapTrace } from '../program/trace';
import { ownFile } from '../project/problems';
import { describeEnding } from '../report/verdicts';

const FILES = { checker: 'checker.ts', generator: 'generate.ts', reference: 'reference.ts' };

type Role = keyof typeof FILES;

export interface Helper {
  role: Role;
  bundle: Bundle;
  limits: Limits;
}

export function helperPath(problem: string, role: Role): string {
  return ownFile(problem, FILES[role]);
}

/** `inputs` is told what the helper imports, even if it does not bundle. */
export async function loadHelper(
  problem: string,
  role: Role,
  limits: Limits,
  inputs?: string[],
): Promise<Helper> {
  const source = helperPath(problem, role);
  if (!existsSync(source)) throw new Fault(`${problem} has no ${role}: ${source} is missing`);
  const bundle = await bundleFile(source, scratchPath('.cjs'), `node${process.versions.node}`);
  inputs?.push(...bundle.inputs);
  if (bundle.errors) throw new Fault(`broken ${role}: ${source} does not bundle`, Buffer.from(bundle.errors));
  // A helper is written to be plain rather than fast.
  const timeLimitMs = Math.max(10 * limits.timeLimitMs, 10_000);
  return { role, bundle, limits: { timeLimitMs, memoryLimitMb: Math.max(limits.memoryLimitMb, 2048) } };
}

/** `occasion` tells which run this was, should it fail. */
export async function runHelper(
  helper: Helper,
  args: string[],
  input: string,
  occasion: string,
): Promise<Run> {
  const { role, bundle, limits } = helper;
  const ran = await run(nodeProgram(process.execPath, [bundle.path, ...args], limits), input);
  const proper = ran.code === 0 || (ran.code === 1 && role === 'checker');
  if (proper && !ran.crashed && !ran.exceeded) return ran;
  const message = `broken ${role}: ${bundle.source} ${describeEnding(ran, limits)} ${occasion}`;
  throw new Fault(message, mapTrace(ran.stderr, bundle));
}

export async function generate(generator: Helper, seed: number, size: number): Promise<Buffer> {
  const occasion = `with seed ${seed} and size ${size}`;
  const { stdout } = await runHelper(generator, [`${seed}`, `${size}`], NO_INPUT, occasion);
  if (stdout.length > 0) return stdout;
  throw new Fault(`broken generator: ${generator.bundle.source} printed nothing ${occasion}`);
}
