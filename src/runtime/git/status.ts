import type { Overlay } from './layered-snapshot.js';
import type { Blob } from './listing.js';
import { fromRaw, type RawPath } from './raw-path.js';

// Submodules are read one by one, so git only has to say which commit is staged for each.
export const STATUS_ARGS = [
  'status',
  '--porcelain=v2',
  '-z',
  '--branch',
  '--no-ahead-behind',
  '-uall',
  '--no-renames',
  '--ignored=matching',
  '--ignore-submodules=dirty',
];

export interface Status {
  commit: string | null;
  /** Absent on a detached HEAD. */
  branch?: string;
  /** HEAD's entry for every tracked path that git lists. */
  inHead: Overlay;
  /** Tracked paths that differ from the index, with the mode that git would give them. */
  edited: Map<RawPath, string>;
  /** Added with `git add -N`: in the index, but left out of a commit. */
  intended: Set<RawPath>;
  /** Paths whose entry in the index differs from HEAD's, or is unmerged. */
  staged: RawPath[];
  hasUnmerged: boolean;
  /** A nested repo ends in `/`. */
  untracked: RawPath[];
  /** A folder ends in `/`. */
  ignored: string[];
}

export const NO_MODE = '000000';

export function blobOrNull(mode: string | undefined, id: string | undefined): Blob | null {
  return mode === NO_MODE ? null : `${mode} ${id}`;
}

export function parseStatus(output: Buffer): Status {
  const status: Status = {
    commit: null,
    inHead: new Map(),
    edited: new Map(),
    intended: new Set(),
    staged: [],
    hasUnmerged: false,
    untracked: [],
    ignored: [],
  };
  for (const line of output.toString('latin1').split('\0')) {
    if (line[0] === '?') status.untracked.push(line.slice(2));
    else if (line[0] === '!') status.ignored.push(fromRaw(line.slice(2)));
    else {
      const fields = line.split(' ');
      const [kind, code = '', value = ''] = fields;
      if (kind === '1') {
        const path = fields.slice(8).join(' ');
        status.inHead.set(path, blobOrNull(fields[3], fields[6]));
        if (code[0] !== '.') status.staged.push(path);
        if (code[1] !== '.') status.edited.set(path, fields[5] as string);
        if (code[1] === 'A') status.intended.add(path);
      } else if (kind === 'u') {
        const path = fields.slice(10).join(' ');
        status.inHead.set(path, blobOrNull(fields[4], fields[8]));
        status.edited.set(path, fields[6] as string);
        status.staged.push(path);
        status.hasUnmerged = true;
      } else if (code === 'branch.oid' && value !== '(initial)') status.commit = value;
      else if (code === 'branch.head' && value !== '(detached)') status.branch = fromRaw(value);
    }
  }
  return status;
}
