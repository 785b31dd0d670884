import { findManifest } from '../../config/project-memo.js';
import { findRepo, type Repo } from '../../git/repo.js';
import { isWithin } from '../../model/paths.js';
import type { Payload } from './payload.js';
import { textOf } from './payload-fields.js';

/** Where the agent is working. `home` is the checkout whose `bin/snuff` was called. */
export function workingFolder(payload: Payload, home?: string): string {
  const roots = [payload.workspace_roots].flat().flatMap((root) => textOf(root) ?? []);
  const root = roots.find((folder) => home && findRepo(folder)?.root === home) ?? roots[0];
  return textOf(payload.cwd) ?? root ?? (process.env.CLAUDE_PROJECT_DIR || process.cwd());
}

/** The checkout that holds `folder`. A submodule or nested repo with no manifest is checked as part of `home`. */
export function findCheckout(folder: string, home?: string): Repo | undefined {
  const repo = findRepo(folder);
  if (!repo || !home || !isWithin(repo.root, home) || findManifest(repo.root)) return repo;
  const outer = findRepo(home);
  return outer?.commonDir === repo.commonDir ? repo : outer;
}
