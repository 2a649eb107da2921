/** Bundles a TypeScript file into one CommonJS file that needs only Node's built-ins. */
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { type BuildFailure, build, formatMessages, type Message, type Plugin, transform } from 'esbuild';
import { Fault } from '../fault';
import { solutionOf } from '../project/problems';

export interface Bundle {
  source: string;
  path: string;
  code: string;
  /** The source map, whose paths start from dist/. It is never written, so that the bundle stands alone. */
  map: string;
  /** esbuild's messages. With errors there is no file at `path`. */
  errors?: string;
  warnings?: string;
  /** Absolute paths of what it imports, or tried to. */
  inputs: string[];
}

export interface Submission extends Bundle {
  /** What a judge would not like about it, each worded to follow its name. */
  concerns: string[];
}

export async function bundleSolution(problem: string): Promise<Submission> {
  const bundle = await bundleFile(solutionOf(problem), join('dist', `${problem}.js`), 'node12');
  if (!bundle.errors) markAsCommonJs();
  const concerns: string[] = [];
  if (Buffer.byteLength(bundle.code) > 50_000) {
    concerns.push('is over 50,000 bytes, the source limit of the strictest judges');
  }
  if (await usesExit(bundle.code)) {
    concerns.push('uses process.exit, which cuts output short on a judge that reads through a pipe');
  }
  return { ...bundle, concerns };
}

/** Without this, "type": "module" in the user's package.json would apply to the bundles too. */
function markAsCommonJs(): void {
  const path = 'dist/package.json';
  if (!existsSync(path)) writeWhole(path, '{ "type": "commonjs" }\n');
  else if (/"type"\s*:\s*"module"/.test(readFileSync(path, 'utf8'))) {
    throw new Fault(`${path} says "type": "module", but the bundles beside it are CommonJS`);
  }
}

export async function bundleFile(source: string, path: string, target: string): Promise<Bundle> {
  const inputs: string[] = [];
  try {
    const { outputFiles, metafile, warnings } = await build({
      entryPoints: [resolve(source)],
      outfile: 'dist/bundle.js',
      bundle: true,
      platform: 'node',
      format: 'cjs',
      target,
      loader: { [extname(source)]: 'ts' },
      sourcemap: 'external',
      metafile: true,
      write: false,
      logLevel: 'silent',
      logOverride: { 'unsupported-require-call': 'warning', 'unsupported-dynamic-import': 'warning' },
      plugins: [noteImports(inputs)],
    });
    const [map, code] = outputFiles.map((file) => file.text);
    writeWhole(path, code);
    inputs.push(...Object.keys(metafile.inputs).map((input) => resolve(input)));
    return {
      source,
      path: realpathSync(path),
      code,
      map,
      inputs,
      warnings: await format(warnings, 'warning'),
    };
  } catch (error) {
    const { errors } = error as BuildFailure;
    if (!errors) throw error;
    rmSync(path, { force: true });
    inputs.push(...errors.map(({ location }) => resolve(location?.file ?? source)));
    return { source, path, code: '', map: '', inputs, errors: await format(errors, 'error') };
  }
}

/** esbuild renames each property called `exit`, which tells those from the same word in a comment or a string. */
async function usesExit(code: string): Promise<boolean> {
  if (!/\bexit\b/.test(code)) return false;
  const marked = await transform(code, { mangleProps: /^exit$/, mangleCache: { exit: 'EXIT_PROPERTY' } });
  // On one line with `process`: that covers an import of it, globalThis.process and `const { exit } = process`.
  return marked.code.split('\n').some((line) => line.includes('EXIT_PROPERTY') && /process\d*\b/.test(line));
}

/** A failed build has no list of inputs, and a watcher needs one most of all then. */
function noteImports(inputs: string[]): Plugin {
  return {
    name: 'note-imports',
    setup: (bundler) =>
      bundler.onResolve({ filter: /^\.\.?\// }, ({ resolveDir, path }) => {
        inputs.push(resolve(resolveDir, path));
        return undefined;
      }),
  };
}

async function format(messages: Message[], kind: 'error' | 'warning'): Promise<string | undefined> {
  return messages.length > 0
    ? (await formatMessages(messages, { kind, terminalWidth: 100 })).join('')
    : undefined;
}

/** Another harness may be running the file, and must never see half of it. */
function writeWhole(path: string, text: string): void {
  const draft = join(dirname(path), `.${process.pid}.tmp`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, text, { mode: text.startsWith('#!') ? 0o777 : 0o666 });
  renameSync(draft, path);
}
