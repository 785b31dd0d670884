import { LATEST, lookUp, readPass } from '../../cache/store.js';
import type { Workspace } from '../../fingerprint/workspace.js';
import { snapshotOfRevision } from '../../git/revisions.js';
import { digestOf } from '../../model/digest.js';
import type { Fingerprint } from '../../model/pass.js';
import { inScope } from '../../model/scope.js';
import { onlyCommentsChanged } from '../../plan/changed-gates.js';
import type { Planned } from '../../plan/plan.js';

function besideFiles({ parts }: Fingerprint): string {
  return digestOf({ ...parts, files: '' });
}

/** For `commentOnly:`. It measures from the gate's last pass, since HEAD may hold work that nothing has checked. */
export async function onlyCommentsSincePass(
  { repo, tree }: Workspace,
  { gate, fingerprint, verdict }: Planned,
): Promise<boolean> {
  const paths = gate?.commentOnly && gate.paths;
  const latest = paths && !verdict && lookUp(repo, gate.name, LATEST);
  if (!latest || !lookUp(repo, gate.name, latest.fingerprint)?.ok) return false;
  const pass = readPass(latest);
  if (!pass?.revision || !fingerprint || besideFiles(pass.fingerprint) !== besideFiles(fingerprint)) return false;
  const before = await snapshotOfRevision(repo, tree, pass.revision);
  return (
    !!before &&
    onlyCommentsChanged(
      repo,
      tree,
      before,
      tree.disk.differences(before).filter((path) => inScope(paths, path)),
    )
  );
}
