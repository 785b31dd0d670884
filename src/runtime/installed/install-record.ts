import type { Repo } from '../git/repo.js';
import { digest } from '../model/digest.js';
import type { Install } from '../model/project.js';
import { readMemo } from '../state/memo.js';

/** What our last install left in this checkout. Paths are from the repo root. */
export interface InstallRecord {
  /** A digest of all that the installer read. */
  key: string;
  /** A digest of the patches alone. */
  patches: string;
  /** A digest of where npm took those packages from that a version does not pin down. */
  origins?: string;
  /** False from the start of an install until it has ended well. */
  isComplete: boolean;
  endedAt: number;
  /** The entries of `Install.installed`. */
  entries: string[];
  /** What a fresh install has: versions by place. */
  versions: Record<string, string>;
  /** The places and versions of hand-installed packages that the installer left as they were. */
  kept: Record<string, string>;
  /** The places of the packages that the manifests name. */
  direct: string[];
  /** Files that were edited by hand, by the place of their package. */
  edits: Record<string, string[]>;
}

/** Names the install's lock and its memos. */
export function installName({ dir, files }: Install): string {
  return `install-${digest(`${dir} ${files[0]}`)}`;
}

export function readInstallRecord(repo: Repo, install: Install): InstallRecord | undefined {
  return readMemo(repo.stateDir, installName(install));
}
