import { copyFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { WHOLE_TREE } from '../fingerprint/gate-inputs.js';
import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Repo } from '../git/repo.js';
import { digestOf } from '../model/digest.js';
import { hasPassed, isRed, type Outcome, wasHeldBack } from '../model/outcome.js';
import type { App } from '../model/project.js';
import { inScope } from '../model/scope.js';
import type { Snapshot } from '../model/snapshot.js';
import { UserError } from '../model/user-error.js';
import type { Baseline } from '../plan/baseline.js';
import { isProse } from '../reach/prose.js';
import { readLines } from '../report/excerpt-lines.js';
import { detailOf, type Failure } from '../report/failure.js';
import { identityOf } from '../report/identity.js';
import type { RunResult } from '../run/executor.js';
import { logPath } from '../run/log.js';
import { MemoTable } from '../state/memo.js';

const MOST_REMEMBERED = 200;
/** The shell's codes for a program that cannot be started. */
const CANNOT_START = [126, 127];

/** Runs one check on a commit. */
type RunAt = (id: string, commit: string) => Promise<RunResult>;

/** A missing tool, a failed download or a timeout says nothing about the content. */
export function isContentFailure(outcome: Outcome): outcome is Failure {
  if (outcome.status !== 'fail' || outcome.reason.kind !== 'exit') return false;
  return outcome.reason.step !== 'install' && !CANNOT_START.includes(outcome.reason.code);
}

/** The repo check and a gate whose `paths:` leave nothing out may read any file, so every change alters their inputs. */
function readsEverything({ check }: Outcome): boolean {
  return check.kind === 'repo' || (check.kind === 'gate' && (check.inputs ?? WHOLE_TREE).own === WHOLE_TREE.own);
}

/** Whether the paths change the app's code, a dependency's, or the manifest that describes them. */
function touches({ project, view }: Workspace, app: App, paths: string[]): boolean {
  const closure = view.closureOf(app.inputs);
  const isCodeOf = ({ dir, inputs }: App, path: string): boolean =>
    closure.has(inputs) && inputs.own.some((scope) => inScope(scope, path)) && !isProse(dir, path);
  return paths.some((path) => path === project.manifest || project.apps.some((one) => isCodeOf(one, path)));
}

/** Equal for the same failure in another checkout. Empty for one that printed nothing, which could be any failure. */
function signatureOf(outcome: Outcome | undefined): string {
  if (!outcome || !isContentFailure(outcome) || !outcome.log) return '';
  const { log, reason } = outcome;
  // Counts of the files that were checked, or of the tests that passed, differ between any two commits.
  const lines = readLines(log, []).map((line) => line.replaceAll(log.root, '').replace(/\d+/g, ''));
  const excerpt = detailOf(outcome).map((line) => line.replaceAll(log.root, ''));
  return lines.length > 0 ? digestOf([reason, identityOf(lines), identityOf(excerpt)]) : '';
}

/** A run on the base branch replaces the scratch checkout's log of the same check. */
function withOwnLog(outcome: Failure, { root, stateDir }: Repo): Failure {
  const { check, log, reason } = outcome;
  if (!log || log.root === root) return outcome;
  const path = logPath(stateDir, check.id, check.kind === 'app' && 'step' in reason ? reason.step : undefined);
  for (const copy of [path, logPath(stateDir, check.id)]) {
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(log.path, copy);
  }
  return { ...outcome, log: { ...log, path } };
}

/** Names the failures whose inputs in `view` are the base branch's. */
export async function nameBaseFailures(run: RunResult, baseline: Baseline, view: View): Promise<RunResult> {
  const named = async (outcome: Outcome): Promise<Outcome> => {
    const isHeld = outcome.status === 'skip' && outcome.reason.kind === 'needs';
    const base = (isHeld || isContentFailure(outcome)) && (await baseline.sameAs(outcome.check, view));
    return base ? { ...outcome, sameAs: base } : outcome;
  };
  return { ...run, outcomes: await Promise.all(run.outcomes.map(named)) };
}

/**
 * Lets the base branch's failures through, unless one has kept a changed app or gate from being checked. A check that
 * reads everything, or an app for which only shared files or prose have changed, is run on the base branch, once for each commit,
 * to see whether it fails in the same way.
 */
export async function allowBaseFailures(
  workspace: Workspace,
  snapshot: Snapshot,
  run: RunResult,
  baseline: Baseline,
  runAt: RunAt,
): Promise<RunResult> {
  const { repo, gates, apps } = workspace;
  const isUnchecked = (outcome: Outcome): boolean =>
    wasHeldBack(outcome) && !outcome.sameAs && !readsEverything(outcome);
  if (run.interruptedBy || !run.outcomes.some(isRed) || run.outcomes.some(isUnchecked)) return run;
  await workspace.view.scan();
  const signatures = new MemoTable(repo.stateDir, 'base-failures', MOST_REMEMBERED);
  let interruptedBy: RunResult['interruptedBy'];
  const signatureAt = async (id: string, commit: string): Promise<string | undefined> => {
    const key = `${commit} ${id}`;
    if (signatures.get(key) === undefined && !interruptedBy) {
      const there = await runAt(id, commit).catch((error): RunResult => {
        if (error instanceof UserError) return { outcomes: [] };
        throw error;
      });
      interruptedBy = there.interruptedBy;
      const outcome = there.outcomes.find(({ check }) => check.id === id);
      if (outcome && (hasPassed(outcome) || isContentFailure(outcome))) signatures.set(key, signatureOf(outcome));
    }
    return signatures.get(key);
  };
  const compared = async (given: Failure): Promise<Failure> => {
    const { id } = given.check;
    const app = apps.get(id);
    const isComparable = (readsEverything(given) || app) && !gates.get(id)?.foreignRoot && !baseline.owned.includes(id);
    const signature = isComparable && !given.sameAs && signatureOf(given);
    if (!signature) return given;
    let outcome = given;
    for (const { name, commit } of await baseline.commits()) {
      if (app && touches(workspace, app, snapshot.differences(await baseline.snapshotAt(commit)))) continue;
      if (outcome === given) outcome = withOwnLog(given, repo);
      if ((await signatureAt(id, commit)) === signature) return { ...outcome, sameAs: name };
    }
    return outcome;
  };
  const outcomes: Outcome[] = [];
  for (const given of run.outcomes) {
    const outcome = given.status === 'fail' && isRed(given) ? await compared(given) : given;
    outcomes.push(outcome.sameAs ? { ...outcome, check: { ...outcome.check, allowFail: true } } : outcome);
  }
  signatures.save();
  return { ...run, outcomes, interruptedBy };
}
