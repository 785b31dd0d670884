import { openWorkspace, type Workspace } from '../fingerprint/workspace.js';
import type { Repo } from '../git/repo.js';
import { snapshotOfRevision } from '../git/revisions.js';
import { pendingChecks } from './ci-gate.js';
import { hasPolicy } from './home.js';
import { CI_GATE, gatesOf, type Policy, SIGN_OFF } from './model.js';
import { latestReceipt, type Receipt } from './receipts.js';
import { readPolicy } from './state.js';
import { asPushed, filesBetween, type Subject, subjectOf, type Target } from './subject.js';

/** A gate that is not met for some content. */
export interface Gap {
  gate: string;
  state: 'missing' | 'stale' | 'failed';
  /** As in `Subject`. */
  flag: string;
  /** The files that differ from those of the last receipt. */
  changed?: string[];
  /** For `ci`: the checks with no pass. */
  checks?: string[];
  /** For a sign-off: the push that it has to cover. */
  target?: Target;
  /** The content has a sign-off, which is enough for all but that push. */
  signed?: boolean;
}

export interface Decision {
  action: string;
  allowed: boolean;
  reason_code: 'ok' | 'missing_receipt' | 'unknown_action_denied' | 'blocked';
  required: string[];
  missing: string[];
}

/** A new tag changes no branch. A rejection holds for every push. */
function covers({ status, branches, force }: Receipt, target?: Target): boolean {
  if (status !== 'pass' || !branches || !target || (target.branch.startsWith('refs/tags/') && !target.force))
    return true;
  return branches.includes(target.branch) && (!!force || !target.force);
}

async function gapOf(workspace: Workspace, gate: string, subject: Subject): Promise<Gap | undefined> {
  const { repo, tree } = workspace;
  const gap: Gap = {
    gate,
    state: 'missing',
    flag: subject.flag,
    target: gate === SIGN_OFF ? subject.target : undefined,
  };
  const checks = gate === CI_GATE ? await pendingChecks(workspace, subject) : undefined;
  if (checks) return checks.length > 0 ? { ...gap, checks } : undefined;
  const latest = (target?: Target) =>
    latestReceipt(repo, gate, 'content', subject.content, (one) => covers(one, target))?.status;
  const status = latest();
  if (status === 'pass') return latest(gap.target) === 'pass' ? undefined : { ...gap, signed: true };
  if (status) return status === 'fail' ? { ...gap, state: 'failed' } : gap;
  const last = latestReceipt(repo, gate, 'branch', `${tree.branch}`) ?? latestReceipt(repo, gate, 'gate', gate);
  if (last?.status !== 'pass') return gap;
  const then = last.revision && (await snapshotOfRevision(repo, tree, last.revision));
  return { ...gap, state: 'stale', changed: then && filesBetween(subject.snapshot, then) };
}

export async function findGaps(workspace: Workspace, gates: string[], subjects: Subject[]): Promise<Gap[]> {
  const gaps: Gap[] = [];
  for (const subject of new Map(subjects.map((one) => [JSON.stringify([one.content, one.target]), one])).values()) {
    for (const gate of new Set(gates)) {
      const gap = await gapOf(workspace, gate, subject);
      if (gap) gaps.push(gap);
    }
  }
  return gaps;
}

export function decide(policy: Policy, action: string, gaps: Pick<Gap, 'gate' | 'signed'>[]): Decision {
  const required = gatesOf(policy.actions, action);
  if (!required) return { action, allowed: false, reason_code: 'unknown_action_denied', required: [], missing: [] };
  const missing = required.filter((gate) =>
    gaps.some((gap) => gap.gate === gate && (!gap.signed || action === 'push')),
  );
  const allowed = missing.length === 0;
  return { action, allowed, reason_code: allowed ? 'ok' : 'missing_receipt', required, missing };
}

/**
 * Whether a shim or the pre-push hook would stop the action on the working tree's content. Actions are `commit`,
 * `push`, `merge`, `gh-pr` and the rest of state.json's. Broken state denies.
 */
export async function policyDenies(repo: Repo, action: string): Promise<boolean> {
  if (!hasPolicy(repo)) return false;
  try {
    const policy = readPolicy(repo);
    const tool = action.startsWith('gh-') ? 'gh' : action.startsWith('gog-') ? 'gog' : 'git';
    if (policy.hooks[tool]?.mode !== 'enforced') return false;
    const gates = gatesOf(policy.actions, action);
    if (!gates?.length) return !gates;
    const workspace = await openWorkspace(repo, { mayBeBroken: true });
    return !decide(policy, action, await findGaps(workspace, gates, [asPushed(workspace, subjectOf(workspace))]))
      .allowed;
  } catch {
    return true;
  }
}
