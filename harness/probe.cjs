// Loaded with `node -r` ahead of a program, on any Node from 12. As the program exits, it notes what only the
// process itself can know: its peak memory, its run time however busy the harness is, and whether it crashed.
// biome-ignore lint/style/useNodejsImportProtocol: Node 12 cannot require "node:fs"
const { existsSync, readFileSync, writeFileSync } = require('fs');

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

if (notePath) Object.assign(process, { emit: emitAndNote });
