import type { Stats } from 'node:fs';
import type { Snapshot } from '../model/snapshot.js';
import type { RepoFiles } from '../stacks/stack.js';
import { statOf } from '../state/disk.js';
import { parseData } from './parse-data.js';
import type { Texts } from './read-at.js';
import { openRepoFiles } from './repo-files.js';

export interface SnapshotFiles {
  files: RepoFiles;
  /** The files that have been read, each as it was before that. */
  read: Map<string, Stats | undefined>;
  /** The file names that have been searched for. */
  names: Set<string>;
}

/** A snapshot's files as a stack sees them, with a record of what it has looked at. */
export function openSnapshotFiles(root: string, snapshot: Snapshot, texts: Texts = new Map()): SnapshotFiles {
  const names = new Set<string>();
  const read = new Map<string, Stats | undefined>();
  const pathsNamed = (name: string): string[] => {
    names.add(name);
    return snapshot.named([name]).map((entry) => entry.path);
  };
  const disk = openRepoFiles(root, pathsNamed, (path) => read.set(path, statOf(`${root}/${path}`)));
  for (const path of texts.keys()) read.set(path, undefined);
  const text = (path: string): string | undefined => (texts.has(path) ? texts.get(path) : disk.text(path));
  const data = (path: string): unknown => {
    if (!texts.has(path)) return disk.data(path);
    const source = texts.get(path);
    return source === undefined ? undefined : parseData(path, source);
  };
  return { files: { ...disk, text, data, has: (path) => text(path) !== undefined }, read, names };
}
