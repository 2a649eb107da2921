/** Chooses the file name of an imported problem. */
import { basename } from 'node:path';
import { freeName } from './create';
import { pathsIn, problemNames } from './problems';
import { SUBCOMMANDS } from './scaffold';
import { readRawSettings } from './settings';

const LONGEST = 40;

/** The name under which this problem was imported before, or else one that nothing uses. */
export function nameFor(title: string, url: string): string {
  const names = problemNames();
  const taken = [...names, ...SUBCOMMANDS, ...pathsIn('cases').map((path) => basename(path))];
  return names.find((name) => isSameProblem(name, title, url)) ?? freeName(slug(title, url), taken);
}

function isSameProblem(name: string, title: string, url: string): boolean {
  try {
    const settings = readRawSettings(name);
    return settings.name === title && settings.url === url;
  } catch {
    // Settings that cannot be read identify nothing, and their folder is left alone.
    return false;
  }
}

/** Lower-case ASCII, which any shell, file system and judge's upload form will take. */
function slug(title: string, url: string): string {
  let words = wordsOf(title);
  // Of a title in another script next to nothing is left, but the end of a URL usually numbers the problem.
  if (words.length === 0 || (words.join('').length < 4 && /(?![a-z])\p{L}/iu.test(title))) {
    words = [
      ...new Set([...wordsOf(url.replace(/%[\da-f]{2}|\.(html?|php|aspx?)\b/gi, ' ')).slice(-3), ...words]),
    ];
  }
  const whole = words.join('-') || 'problem';
  return whole.length <= LONGEST ? whole : whole.slice(0, LONGEST + 1).replace(/-[^-]*$|.$/, '');
}

function wordsOf(text: string): string[] {
  const unaccented = text.normalize('NFKD').replace(/[\p{M}'’]/gu, '');
  return unaccented.toLowerCase().match(/[a-z\d]+/g) ?? [];
}
