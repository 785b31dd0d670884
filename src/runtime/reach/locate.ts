import { getOrMake } from '../model/get-or-make.js';
import { inDir, parentOf, ROOT } from '../model/paths.js';
import type { Names } from './repo-names.js';

/** How far a named path leads into the repo. */
export interface Place {
  /** Several for an import that fits several files, such as `a.js` and `a.d.ts`. */
  paths: string[];
  /** `glob` and `missing` give the last folder on the way. */
  kind: 'file' | 'folder' | 'ignored' | 'glob' | 'missing';
  /** The parts that were not followed. */
  rest: string[];
  /** How many names, other than `.` and `..`, were followed. */
  depth: number;
}

const stems = new WeakMap<Names, Map<string, string[]>>();

export function stemOf(name: string): string {
  return name.replace(/(?<=.)(?:\.d)?\.\w+$/, '');
}

/** An import may leave out the extension, or give the one that the file has once it is compiled. */
function importStemOf(name: string): string {
  return name.replace(/\.[cm]?jsx?$/, '');
}

function namesWithStem(names: Names, stem: string): string[] {
  let byStem = stems.get(names);
  if (!byStem) {
    byStem = new Map();
    stems.set(names, byStem);
    for (const [name, kind] of names) {
      if (kind !== 'folder' && stemOf(name) !== name)
        getOrMake(byStem, stemOf(name.replace(/^_(?=.*\.s[ac]ss$)/, '')), () => []).push(name);
    }
  }
  const all = byStem.get(stem) ?? [];
  // An ignored file beside a source of the same name was compiled from it.
  const tracked = all.filter((name) => names.get(name) === 'file');
  return tracked.length > 0 ? tracked : all;
}

/** Follows a named path from a folder. Undefined when it leaves the repo. */
export function locate(
  namesIn: (folder: string) => Names,
  base: string,
  text: string,
  isImport: boolean,
): Place | undefined {
  // An empty part stands where one argument ends and the next begins.
  const parts = text.split('/');
  let [folder, depth] = [base, 0];
  for (const [index, part] of parts.entries()) {
    if (part === '' || part === '.') continue;
    if (part === '..') {
      if (folder === ROOT) return undefined;
      folder = parentOf(folder);
      continue;
    }
    const place = (kind: Place['kind'], found?: string[]): Place => ({
      kind,
      paths: found?.map((name) => inDir(folder, name)) ?? [folder],
      rest: parts.slice(found ? index + 1 : index).filter(Boolean),
      depth: found ? depth + 1 : depth,
    });
    if (part.includes('*')) return place('glob');
    const names = namesIn(folder);
    const kind = names.get(part);
    const isLast = !parts[index + 1];
    const similar = isImport && kind !== 'file' && (isLast || !kind) ? namesWithStem(names, importStemOf(part)) : [];
    const [first] = similar;
    if (first && (kind !== 'folder' || index === parts.length - 1) && names.get(first) === 'file')
      return place('file', similar);
    if (kind === 'file' || kind === 'ignored') return place(kind, [part]);
    if (!kind)
      return first ? place('ignored', [first]) : place(depth > 0 && parts[index - 1] === '' ? 'folder' : 'missing');
    folder = inDir(folder, part);
    depth++;
  }
  return { kind: 'folder', paths: [folder], rest: [], depth };
}
