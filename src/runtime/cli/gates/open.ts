import type { Place } from '../../config/locate.js';
import { openWorkspace, type Workspace } from '../../fingerprint/workspace.js';
import { UserError } from '../../model/user-error.js';
import type { Invocation } from '../invocation.js';

/** There is nothing to check, as opposed to something being wrong. */
export class NoGates extends UserError {}

export async function openGates({ repo, manifest }: Place, invocation: Invocation): Promise<Workspace> {
  if (!manifest) throw new NoGates(`no snuff.yaml or snuff.json here. Run ${invocation.snuff} init to write one`);
  const workspace = await openWorkspace(repo, { ...invocation, manifest });
  const { apps, gates } = workspace.project;
  if (apps.length + gates.length === 0) throw new NoGates(`${manifest} has no gates. Add one under gates:`);
  return workspace;
}
