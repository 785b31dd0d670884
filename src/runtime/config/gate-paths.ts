import { posix } from 'node:path';
import picomatch from 'picomatch';
import { POLICY_DIR } from '../model/layout.js';
import { isWithin, parentOf, ROOT } from '../model/paths.js';
import type { Scope } from '../model/snapshot.js';

/** Only `*`, `?` and braces are special, so `(app)/[slug]` names those folders. */
function regexOf(glob: string, mayBeFolder = true): string {
  const literal = glob.replace(/[()[\]+@!|]/g, '\\$&');
  return [literal, ...(mayBeFolder ? [`${literal}/**`] : [])]
    .map((form) => picomatch.makeRe(form, { dot: true }).source)
    .join('|');
}

/** The deepest folder that holds everything that the globs can match. */
function commonBase(globs: string[]): string {
  const bases = globs.map((glob) => (/[*?{\\]/.test(glob) ? parentOf(glob.replace(/[*?{\\].*/s, '')) : glob));
  let common = bases[0] ?? ROOT;
  while (!bases.every((base) => isWithin(base, common))) common = parentOf(common);
  return common;
}

/**
 * A gate's `paths:`, written relative to `dir`, as one scope. Undefined when they reach out of the repo. Where the files
 * `areHandedOver` to a tool, `*.js` must not take in all that a folder named `next.js` holds.
 */
export function scopeOfGlobs(dir: string, globs: string[], areHandedOver = false): Scope | undefined {
  const fromRoot = (glob: string): string => posix.join(ROOT, dir, glob).replace(/\/+$/, '').replace(/^\.$/, '**');
  const excluded = globs.filter((glob) => glob.startsWith('!')).map((glob) => fromRoot(glob.slice(1)));
  const given = globs.filter((glob) => !glob.startsWith('!'));
  const named = given.map(fromRoot);
  const mayBeFolder = (index: number): boolean => !areHandedOver || !/\*[^/]*$/.test(given[index] ?? '');
  const included = named.length > 0 ? named : [fromRoot('**')];
  if (included.some((glob) => isWithin(glob, '..'))) return undefined;
  if (included.includes('**') && excluded.length === 0) return { path: ROOT, without: [POLICY_DIR] };
  const notExcluded = excluded.length > 0 ? `^(?!${excluded.map((glob) => regexOf(glob)).join('|')})` : '';
  const regex = `${notExcluded}(?:${included.map((glob, index) => regexOf(glob, mayBeFolder(index))).join('|')})`;
  return { path: commonBase(included), without: [POLICY_DIR], regex };
}

/** `outputs:`, written relative to `dir`, or to the root after a `/`. Each scope's path is where to start looking. */
export function outputScopes(dir: string, globs: string[]): Scope[] {
  const fromRoot = (glob: string): string => (glob.startsWith('/') ? glob.slice(1) : posix.join(dir, glob));
  const excluded = globs.filter((glob) => glob.startsWith('!')).map((glob) => `!${fromRoot(glob.slice(1))}`);
  return globs.flatMap((glob) =>
    glob.startsWith('!') ? [] : (scopeOfGlobs(ROOT, [fromRoot(glob), ...excluded]) ?? []),
  );
}
