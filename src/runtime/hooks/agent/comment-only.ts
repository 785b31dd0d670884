import { latestPass, lookUp, readPass } from '../../cache/store.js';
import type { Workspace } from '../../fingerprint/workspace.js';
import { snapshotOfRevision } from '../../git/revisions.js';
import { digestOf } from '../../model/digest.js';
import type { Fingerprint } from '../../model/pass.js';
import { inScope } from '../../model/scope.js';
import { onlyCommentsChanged } from '../../plan/changed-gates.js';
import { stepStatuses } from '../../plan/standing.js';
import type { PlannedCheck } from '../../plan/task.js';

function besideFiles({ parts }: Fingerprint): string {
  return digestOf({ ...parts, files: '' });
}

/** For `commentOnly:`. It measures from the gate's last pass, since HEAD may hold work that nothing has checked. */
export async function onlyCommentsSincePass({ repo, tree }: Workspace, planned: PlannedCheck): Promise<boolean> {
  const { gate, fingerprint } = planned;
  const paths = gate?.commentOnly && !gate.withFiles && gate.paths;
  const [step] = stepStatuses(planned);
  const latest = paths && step?.status === 'pending' && latestPass(repo, gate.name, step.name);
  if (!latest) return false;
  const pass = readPass(lookUp(repo, gate.name, latest.key));
  if (!pass?.ok) return false;
  if (!pass.revision || !fingerprint || besideFiles(pass.fingerprint) !== besideFiles(fingerprint)) return false;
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
