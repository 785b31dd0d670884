import { locate } from '../config/locate.js';
import { openWorkspace, type Workspace } from '../fingerprint/workspace.js';
import { UserError } from '../model/user-error.js';
import type { Invocation } from './invocation.js';

/** The workspace of a `snuff` command that has nothing to say without a manifest. */
export function openProject(invocation: Invocation): Promise<Workspace> {
  const { repo, manifest } = locate(invocation.root ?? process.cwd());
  if (!manifest) throw new UserError(`no snuff.yaml here. Run ${invocation.snuff} init to write one`);
  return openWorkspace(repo, { ...invocation, manifest });
}
