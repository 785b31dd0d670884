import { relative } from 'node:path';
import { findRepo, type Repo, repoAt } from '../git/repo.js';
import { STATE_DIR } from '../model/layout.js';
import { inDir, parentOf, ROOT } from '../model/paths.js';
import { realPathOf } from '../state/disk.js';
import { findManifest } from './project-memo.js';

export interface Place {
  /** Its state folder is beside the manifest, so that two manifests in one repo keep their results apart. */
  repo: Repo;
  /** From the root. */
  manifest?: string;
}

/** The manifest that `snuff` uses in `folder`: the nearest one in its git repo, or outside git the folder's own. */
export function locate(folder: string): Place {
  const real = realPathOf(folder);
  const repo = findRepo(real) ?? repoAt(real);
  const manifest = findManifest(repo.root, relative(repo.root, real) || ROOT);
  return { manifest, repo: { ...repo, stateDir: `${repo.root}/${inDir(parentOf(manifest ?? ''), STATE_DIR)}` } };
}
