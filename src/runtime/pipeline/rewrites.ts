import { WHOLE_TREE } from '../fingerprint/gate-inputs.js';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Check } from '../model/check.js';
import { failed, hasOnlyAllowedFailures, isRed, type Outcome } from '../model/outcome.js';
import { inScope } from '../model/scope.js';
import type { Scope, Snapshot } from '../model/snapshot.js';
import type { Plan } from '../plan/plan.js';
import type { RunResult } from '../run/executor.js';

/** Says what to do about these rewritten files. */
export type RewriteAdvice = (paths: string[]) => string;

/**
 * For a verdict that is about a commit. A check that passed only after a file was rewritten has passed on other
 * content than the commit's, so it fails, with advice. `before` is the disk as the run found it.
 */
export async function failRewrites(
  workspace: Workspace,
  { selection, checks }: Plan,
  run: RunResult,
  before: Snapshot,
  adviceFor: RewriteAdvice,
): Promise<RunResult> {
  const wasDue = new Set(checks.flatMap(({ check, skip }) => (skip ? [] : check)));
  const mayBeAtFault = ({ check, status }: Outcome): boolean =>
    // Under `snuff` a gate may well be there to write files.
    !(selection.freshGates && check.kind === 'gate') &&
    (status === 'pass' || (status === 'skip' && wasDue.has(check) && !!check.inputs));
  const suspects = new Set(run.outcomes.filter((one) => mayBeAtFault(one) || hasOnlyAllowedFailures(one)));
  if (run.interruptedBy) return run;
  // Nothing has watched the files for a check whose inputs are not known.
  if ([...suspects].some(({ check }) => !check.inputs)) await workspace.refresh();
  const { view } = workspace;
  const rewritten = view.snapshot.differences(before).filter((path) => before.get(path));
  if (rewritten.length === 0) return run;
  const blame = (scopesOf: (check: Check) => Scope[]): Outcome[] =>
    run.outcomes.map((outcome) => {
      const scopes = suspects.has(outcome) ? scopesOf(outcome.check) : [];
      const paths = rewritten.filter((path) => scopes.some((scope) => inScope(scope, path)));
      const { steps } = outcome;
      const check = hasOnlyAllowedFailures(outcome) ? { ...outcome.check, allowFail: false } : outcome.check;
      return paths.length > 0
        ? { ...failed({ kind: 'rewrote', paths, advice: adviceFor(paths) }), check, steps }
        : outcome;
    });
  const allThatItReads = ({ inputs = WHOLE_TREE }: Check): Scope[] =>
    [...view.closureOf(inputs)].flatMap((one) => view.scopesOf(one));
  // One red row is enough, so the checks that merely read the files are named only when no other is.
  const owners = blame(({ inputs }) => inputs?.own ?? []);
  return { ...run, outcomes: owners.some(isRed) ? owners : blame(allThatItReads) };
}
