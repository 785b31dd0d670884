// What a step tells the runtime of the files that it read. docs/parts.md has the format.

/** What a part's result rests on. Each is about a path, except `name` (a module's), `package` and `all`. */
export type FactKind = 'file' | 'exists' | 'list' | 'name' | 'package' | 'folder' | 'tree' | 'all';

/** What a step says beside its reads. */
export type LineKind =
  | FactKind
  | 'found'
  | 'ran'
  | 'passed'
  | 'whole'
  | 'child'
  | 'seen'
  | 'wrote'
  | 'uses'
  | 'usage'
  | 'lines'
  | 'spared'
  | 'unnamed'
  | 'named';

/** In the name of every test file, where a runner's patterns say so. */
export const TEST_WORD = /[._-](?:test|spec)\./;

/** In place of a part: the read counts for every part that ran. */
export const SHARED = '';
/** It decides which parts there are, and so only whether the tool has to start. */
export const DISCOVERY = '?';
/** The tool read it in order to hand it to a part. If no part took it, it counts for all. */
export const FOR_A_PART = '~';

/** The name by which an import could find this file or folder. */
export function moduleNameOf(path: string): string {
  const [name = '', folder = ''] = path.split('/').reverse();
  const stem = (text: string): string => text.replace(/(?<!^)\..*/s, '').toLowerCase();
  return /^(?:index|package)(?:\.|$)/.test(name) ? stem(folder) : stem(name);
}

/** What goes at the start of `NODE_OPTIONS` to load the observer. */
export function preloadOption(path: string): string {
  return `--require "${path.replace(/["\\]/g, '\\$&')}" `;
}
