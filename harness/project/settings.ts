/** Reads cases/PROBLEM/problem.json. */
import { existsSync, readFileSync } from 'node:fs';
import * as v from 'valibot';
import { Fault } from '../fault';
import { ownFile } from './problems';

const limit = v.pipe(v.number(), v.finite(), v.gtValue(0));

const schema = v.strictObject({
  name: v.optional(v.string()),
  url: v.optional(v.string()),
  timeLimitMs: v.optional(limit, 3000),
  memoryLimitMb: v.optional(limit, 256),
  compare: v.optional(v.picklist(['exact', 'lines', 'tokens']), 'exact'),
  tolerance: v.optional(v.pipe(v.number(), v.finite(), v.minValue(0))),
});

export type Settings = v.InferOutput<typeof schema>;

const WANTED: Record<keyof Settings, string> = {
  name: 'a string',
  url: 'a string',
  timeLimitMs: 'a positive number',
  memoryLimitMb: 'a positive number',
  compare: '"exact", "lines" or "tokens"',
  tolerance: 'a number, 0 or more',
};

export function settingsPath(problem: string): string {
  return ownFile(problem, 'problem.json');
}

/** The file's object, with its keys unchecked. */
export function readRawSettings(problem: string): Record<string, unknown> {
  const path = settingsPath(problem);
  if (!existsSync(path)) return {};
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new Fault(`${path} cannot be read as UTF-8 JSON: ${(error as Error).message}`);
  }
  if (json instanceof Object && !Array.isArray(json)) return json as Record<string, unknown>;
  throw new Fault(`${path} must hold an object, such as {"timeLimitMs": 1000}`);
}

export function readSettings(problem: string): Settings {
  const path = settingsPath(problem);
  const parsed = v.safeParse(schema, readRawSettings(problem));
  if (!parsed.success) throw new Fault(`${path}: ${parsed.issues.map(describe).join('; ')}`);
  if (parsed.output.tolerance !== undefined && parsed.output.compare !== 'tokens') {
    throw new Fault(`${path}: "tolerance" works only with "compare": "tokens"`);
  }
  return parsed.output;
}

function describe(issue: v.BaseIssue<unknown>): string {
  const key = v.getDotPath(issue) as keyof Settings;
  if (Object.hasOwn(WANTED, key)) return `"${key}" must be ${WANTED[key]}, not ${issue.received}`;
  return `unknown key "${key}" (the keys are ${Object.keys(WANTED).join(', ')})`;
}
