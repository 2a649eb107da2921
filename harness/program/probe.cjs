// Loaded with `node -r` ahead of a program, on any Node from 12. As the program exits, it notes what only the
// process itself can know: its peak memory, its run time however busy the harness is, and whether it crashed.
// It also makes /dev/stdout behave as it does on a pipe.
// biome-ignore lint/style/useNodejsImportProtocol: Node 12 cannot require "node:fs"
const fs = require('fs');

const { existsSync, readFileSync, writeFileSync } = fs;
const { emit, uptime, resourceUsage } = process;
const notePath = process.env.RUN_CASES_NOTE;
// Workers and forks inherit `-r`, and must not write the note.
delete process.env.RUN_CASES_NOTE;

/**
 * On Linux maxRSS starts at the parent's size, whereas VmHWM is the process's own.
 * @returns {number}
 */
function peakKb() {
  if (!existsSync('/proc/self/status')) return resourceUsage().maxRSS;
  const status = readFileSync('/proc/self/status', 'utf8');
  return Number.parseInt(status.slice(status.indexOf('VmHWM:') + 6), 10);
}

let crashed = false;

/**
 * A listener would run before the program's own exit listeners, which may be where it does all its work.
 * @param {string} event
 * @param {unknown[]} args
 * @returns {boolean}
 */
function emitAndNote(event, ...args) {
  try {
    const heard = Reflect.apply(emit, process, [event, ...args]);
    if (event === 'uncaughtException' && !heard) crashed = true;
    return heard;
  } catch (error) {
    if (event === 'exit') crashed = true;
    throw error;
  } finally {
    if (event === 'exit' && notePath)
      writeFileSync(notePath, JSON.stringify({ ms: uptime() * 1000, kb: peakKb(), crashed }));
  }
}

/**
 * The streams are files, and opening one anew for writing would erase what has been printed.
 * @param {unknown} path
 * @returns {boolean}
 */
function isStream(path) {
  return typeof path === 'string' && /^\/(dev\/std(out|err)|(dev|proc\/self)\/fd\/[12])$/.test(path);
}

/**
 * @param {Function} open
 * @returns {(path: unknown, ...rest: unknown[]) => unknown}
 */
function openingToAppend(open) {
  return (path, ...rest) => (isStream(path) ? open(path, 'a', ...rest.slice(1)) : open(path, ...rest));
}

/**
 * Writing a whole file does not always go through `open`.
 * @param {Function} write
 * @returns {(path: unknown, data: unknown, ...rest: unknown[]) => unknown}
 */
function writingToAppend(write) {
  return (path, data, ...rest) => {
    if (!isStream(path)) return write(path, data, ...rest);
    const given = typeof rest[0] === 'function' ? undefined : rest.shift();
    const options = typeof given === 'string' ? { encoding: given } : Object(given);
    return write(path, data, { ...options, flag: 'a' }, ...rest);
  };
}

if (notePath) {
  Object.assign(process, { emit: emitAndNote });
  Object.assign(fs, {
    open: openingToAppend(fs.open),
    openSync: openingToAppend(fs.openSync),
    writeFile: writingToAppend(fs.writeFile),
    writeFileSync: writingToAppend(fs.writeFileSync),
  });
}
