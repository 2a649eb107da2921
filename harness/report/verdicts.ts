/** Words for verdicts and faults. */
import { basename } from 'node:path';
import { excerpt, keepStart, visible } from '../escape';
import { Fault, Status } from '../fault';
import type { Result } from '../judge/judge';
import { type Limits, OUTPUT_LIMIT_MB, type Run } from '../process/run';
import type { Bundle, Submission } from '../program/bundle';
import { describeDifference } from './diff';
import { colour, warn } from './terminal';

export function indent(lines: string[]): string[] {
  return lines.map((line) => line && `    ${line}`);
}

/** How a run ended, worded to follow the program's name. */
export function describeEnding({ exceeded, signal, crashed, code }: Run, limits: Limits): string {
  if (exceeded === 'TLE') return `exceeded the time limit of ${limits.timeLimitMs} ms`;
  if (exceeded === 'MLE') return `exceeded the memory limit of ${limits.memoryLimitMb} MB`;
  if (exceeded === 'OLE') return `exceeded the output limit of ${OUTPUT_LIMIT_MB} MiB`;
  if (signal) return `was killed by ${signal}`;
  return crashed ? 'threw an uncaught exception' : `exited with status ${code}`;
}

/** A case's line, with its label padded to a width, and below it the grounds for its verdict. */
export function describeResult(label: string, width: number, result: Result, limits: Limits): string[] {
  const { verdict, run } = result;
  const paint = verdict === 'AC' ? colour.green : colour.red;
  const figures = run ? `${run.ms.toFixed(0).padStart(5)} ms ${run.memoryMb.toFixed(0).padStart(4)} MB` : '';
  const line = `${paint(verdict.padEnd(3))} ${visible(label).padEnd(run ? width : 0)}${run ? colour.dim(figures) : ''}`;
  if (run && verdict !== 'AC') return [line, ...indent(describeGrounds(result, run, limits))];
  // A pass takes one line, even if its checker had something to say.
  const remark = result.checkerSaid ? keepStart(excerpt(result.checkerSaid).join(' / '), 100) : '';
  return [remark ? `${line}  ${remark}` : line];
}

function describeGrounds(result: Result, run: Run, limits: Limits): string[] {
  const { verdict, difference, inError, shouldFail, checkerSaid } = result;
  if (run.exceeded) return [describeEnding(run, limits)];
  if (verdict === 'RE') return [describeEnding(run, limits), ...titled('standard error:', run.stderr)];
  return [
    ...(shouldFail ? ['exited with status 0, but the case has a .err file and must fail'] : []),
    ...(checkerSaid ? ['rejected by the checker', ...indent(excerpt(checkerSaid))] : []),
    ...(difference ? describeDifference(difference, inError ? 'standard error' : 'output') : []),
    ...(inError && !run.crashed ? [] : titled('standard error:', run.stderr)),
  ];
}

export function titled(title: string, bytes: Buffer): string[] {
  const lines = excerpt(bytes);
  return lines.length > 0 ? [title, ...lines.map((line) => line && `  ${line}`)] : [];
}

export function describeMessages(messages: string): string[] {
  return indent(excerpt(Buffer.from(messages)));
}

export function reportCompileError({ source, errors = '' }: Bundle): Status {
  warn(`CE  ${visible(source)} does not bundle`, ...describeMessages(errors));
  return Status.Failed;
}

export function reportConcerns({ path, concerns, warnings }: Submission): void {
  for (const concern of concerns) warn(`warning: dist/${visible(basename(path))} ${concern}`);
  if (warnings) warn(...describeMessages(warnings));
}

export function toJson(problem: string, name: string, { verdict, run }: Result): string {
  const [ms, memoryMb] = [Math.round(run?.ms ?? 0), Math.round(10 * (run?.memoryMb ?? 0)) / 10];
  return JSON.stringify({ problem, case: name, verdict, ms, memoryMb });
}

export function describeTotals(passed: number, failed: number): string {
  return (failed > 0 ? colour.red : colour.green)(`${passed} passed, ${failed} failed`);
}

export function reportFault(error: Error): Status {
  const details = error instanceof Fault ? indent(excerpt(error.details)) : [];
  warn(`run-cases: ${keepStart(visible(error.message), 600)}`, ...details);
  return Status.Broken;
}
