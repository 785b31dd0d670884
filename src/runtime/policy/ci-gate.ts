import type { Workspace } from '../fingerprint/workspace.js';
import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import { isAbsent } from '../git/working-tree.js';
import { digestOf } from '../model/digest.js';
import { MANIFEST_NAMES } from '../model/layout.js';
import type { Outcome } from '../model/outcome.js';
import { UserError } from '../model/user-error.js';
import { usualBaseline } from '../plan/baseline.js';
import { meetsBar } from '../plan/meets-bar.js';
import { planChecks } from '../plan/plan.js';
import type { Selection } from '../plan/selection.js';
import { checkStatus } from '../plan/standing.js';
import type { PlannedCheck } from '../plan/task.js';
import type { RunResult } from '../run/executor.js';
import { hasPolicy } from './home.js';
import { CI_GATE, SIGN_OFF } from './model.js';
import { latestReceipt, type Receipt, recordReceipt } from './receipts.js';
import { filesBetween, type Subject, subjectOf } from './subject.js';

/** What `bin/ci --all` would do with the content as its working tree. */
export function everyCheck(workspace: Workspace, { snapshot, head, flag }: Subject): Selection {
  const view = flag ? workspace.viewOf(snapshot) : undefined;
  const baseline = usualBaseline(workspace, head.commit);
  return { phase: 'ci', all: true, changed: snapshot.differences(head.snapshot), base: head, baseline, view };
}

async function checksWithoutPass(workspace: Workspace, subject: Subject): Promise<string[]> {
  const { repo, tree } = workspace;
  // As a commit would have it, so that a pass which holds only in this checkout does not count.
  const view = workspace.viewOf(subject.snapshot);
  const selection = { ...everyCheck(workspace, subject), view };
  const { baseline } = selection;
  const hasPassed = async (planned: PlannedCheck): Promise<boolean> => {
    const { check, app, skip } = planned;
    if (skip || check.allowFail || (app && isAbsent(tree, app.dir))) return true;
    const { status } = checkStatus(planned);
    const mayFail = app?.allowFail && planned.due.every((task) => task.allowFail || task.kind === 'coverage');
    if (status === 'passed' || mayFail) return meetsBar(workspace, view, planned);
    if (status === 'failed' && check.kind !== 'repo') return false;
    const receipt = app ? undefined : latestReceipt(repo, check.id, 'content', subject.content)?.status;
    return receipt === 'skip' || (receipt === 'pass' && !check.inputs);
  };
  const pending: PlannedCheck[] = [];
  for (const planned of (await planChecks(workspace, selection)).checks) {
    if (!(await hasPassed(planned))) pending.push(planned);
  }
  const hasFailed = (planned: PlannedCheck): boolean => checkStatus(planned).status === 'failed';
  const bases = pending.some(hasFailed)
    ? await Promise.all(pending.map(({ check }) => baseline?.sameAs(check, view)))
    : [];
  // A failure on the base branch may keep its other checks from ever running.
  const isBaseRed = pending.some((planned, index) => bases[index] && hasFailed(planned));
  return pending.filter((_, index) => !(isBaseRed && bases[index])).map(({ check }) => check.id);
}

/**
 * The checks that keep the built-in gate from being met. Undefined where sentinels cannot tell, because the checkout
 * has no checks or the content has other manifests. A receipt decides then.
 */
export async function pendingChecks(workspace: Workspace, subject: Subject): Promise<string[] | undefined> {
  const { project, tree } = workspace;
  const manifestsOf = (snapshot: LayeredSnapshot): string => digestOf(snapshot.named(MANIFEST_NAMES));
  if (project.apps.length + project.gates.length === 0) return undefined;
  if (!subject.flag || workspace.holdsFor(subject.snapshot)) return checksWithoutPass(workspace, subject);
  if (manifestsOf(subject.snapshot) !== manifestsOf(tree.disk)) return undefined;
  // The checks are the same, but a package's dependencies may not be: a hit is a pass, and a miss says nothing.
  const pending = await checksWithoutPass(workspace, subject).catch((error) => {
    if (!(error instanceof UserError)) throw error;
  });
  return pending?.length === 0 ? pending : undefined;
}

/** Undefined for a check that did not get to an answer. */
export function statusOf(outcome: Outcome): Receipt['status'] | undefined {
  if (outcome.sameAs && outcome.check.allowFail) return 'skip';
  if (outcome.status !== 'skip') return outcome.status;
  return { unchanged: 'pass' as const, condition: 'skip' as const }[outcome.reason.kind as string];
}

/**
 * Leaves receipts for the gates of a run that leave no sentinel. `before` is the disk as the run found it, and `checked`
 * the content that it was about, if that was not the disk.
 */
export async function noteGates(
  workspace: Workspace,
  { outcomes, interruptedBy }: RunResult,
  before: LayeredSnapshot,
  checked?: LayeredSnapshot,
): Promise<void> {
  const gates = outcomes.filter(
    (outcome) =>
      ['gate', 'repo'].includes(outcome.check.kind) &&
      ![SIGN_OFF, CI_GATE].includes(outcome.check.id) &&
      (outcome.check.inputs ? statusOf(outcome) === 'skip' : statusOf(outcome)),
  );
  if (gates.length === 0 || interruptedBy || workspace.project.manifest?.includes('/') || !hasPolicy(workspace.repo))
    return;
  if (filesBetween((await workspace.refresh()).snapshot, before).length > 0) return;
  const subject = subjectOf(workspace, checked);
  for (const outcome of gates) {
    const [gate, status] = [outcome.check.id, statusOf(outcome)];
    if (!status || latestReceipt(workspace.repo, gate, 'content', subject.content)?.status === status) continue;
    // A sandbox may not let us write; the gate then stays unmet, and the run's own result stands.
    await recordReceipt(workspace, subject, { gate, status, source: 'snuff' }).catch(() => {});
  }
}
