import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { type RawPath, toRaw } from '../git/raw-path.js';
import { shellQuote } from '../model/shell-quote.js';

/** Well under what any system allows one argument, which is what a package manager makes of a whole command line. */
const MOST_BYTES = 48_000;

function inBatches(words: string[]): string[] {
  const batches: string[] = [];
  for (const word of words) {
    const last = batches.at(-1);
    if (last && last.length + word.length < MOST_BYTES) batches[batches.length - 1] = `${last} ${word}`;
    else batches.push(word);
  }
  return batches;
}

/**
 * A shell command that runs `parts`, joined by the files, as often as it takes to name them all. It goes through the
 * file `script`, since an argument can hold neither that much nor a name that is not UTF-8. Paths are absolute.
 */
export function filesCommand(parts: string[], files: RawPath[], cwd: string, script: string): string {
  // `./` keeps a name from being a flag, a negation or a file of arguments.
  const words = files.map((path) => shellQuote(relative(toRaw(cwd), path).replace(/^(?=[-+!@#:])/, './')));
  // After `||`, a command's own `set -e` would have no effect.
  const calls = inBatches(words).map(
    (batch) => `( ${parts.map(toRaw).join(batch)}\n)\n_code=$?; [ $_code = 0 ] || _failure=$_code\n`,
  );
  mkdirSync(dirname(script), { recursive: true });
  writeFileSync(script, `_failure=0; ${calls.join('')}exit $_failure\n`, 'latin1');
  return `eval "$(cat ${shellQuote(script)})"`;
}
