import { type PhaseOptions, PhaseRun } from '../../apps/phase-run.js';
import { openWorkspace, type Workspace } from '../../fingerprint/workspace.js';
import { baseAt } from '../../git/revisions.js';
import { isAbsent } from '../../git/working-tree.js';
import type { Check } from '../../model/check.js';
import { failed, isRed, type Outcome, skipped } from '../../model/outcome.js';
import { inScope } from '../../model/scope.js';
import type { Scope } from '../../model/snapshot.js';
import { WHOLE_TREE } from '../../plan/checks.js';
import { withNeeds } from '../../plan/gate-check.js';
import { type Plan, type Planned, planPhase } from '../../plan/plan.js';
import type { Progress } from '../../report/progress.js';
import type { RunResult } from '../../run/run-jobs.js';
import { installLikeOwner } from './bare-install.js';
import type { Content } from './content.js';
import { withScratch } from './scratch.js';

export interface ContentOptions extends Omit<PhaseOptions, 'progress'> {
  makeProgress(): Progress;
}

/** A pass that took a rewrite to reach is about other content than the one in question. */
async function runUnaltered(
  workspace: Workspace,
  plan: Plan,
  advice: string,
  options: ContentOptions,
): Promise<RunResult> {
  const before = workspace.tree.disk;
  const result = await new PhaseRun(workspace, plan, { ...options, progress: options.makeProgress() }).run();
  const ran = new Map(plan.items.flatMap(({ check, settled }) => (settled ? [] : [[check.id, check] as const])));
  // Nothing has watched the files for a check whose inputs are not known.
  if (!result.interruptedBy && [...ran.values()].some((check) => !check.inputs)) await workspace.refresh();
  const { view } = workspace;
  const rewritten = view.snapshot.differences(before).filter((path) => before.get(path));
  if (rewritten.length === 0) return result;
  const blame = (scopesOf: (check: Check) => Scope[]): Outcome[] =>
    result.outcomes.map((outcome) => {
      const { check, status } = outcome;
      if (status === 'fail' || !ran.has(check.id) || (status === 'skip' && !check.inputs)) return outcome;
      const scopes = scopesOf(check);
      const paths = rewritten.filter((path) => scopes.some((scope) => inScope(scope, path)));
      return paths.length > 0 ? failed(check, { kind: 'rewrote', paths, advice }) : outcome;
    });
  const allThatItReads = ({ inputs = WHOLE_TREE }: Check): Scope[] =>
    [...view.closureOf(inputs)].flatMap((one) => view.scopesOf(one));
  // One red row stops the commit, so the checks that merely read the files are named only when no other is.
  const nearest = blame(({ inputs }) => (inputs ? view.scopesOf(inputs) : []));
  return { ...result, outcomes: nearest.some(isRed) ? nearest : blame(allThatItReads) };
}

/** The ids of the unsettled checks whose inputs on disk are not those of the content, and of gates that need one. */
async function differingChecks(workspace: Workspace, content: Content, items: Planned[]): Promise<Set<string>> {
  const isWholeTreeEqual = content.snapshot.rawDifferences(workspace.tree.disk).length === 0;
  const differing = new Set<string>();
  for (const { check, app, settled, fingerprint } of items) {
    // What a sparse checkout leaves out counts as equal, but is not there to run.
    if (!settled && app && isAbsent(workspace.tree, app.dir)) differing.add(check.id);
    if (settled || isWholeTreeEqual) continue;
    if (!check.inputs || (await workspace.view.fingerprint(check.inputs)).id !== fingerprint?.id)
      differing.add(check.id);
  }
  for (const { check, settled, gate } of items) {
    const needs = gate && !settled ? [...withNeeds(workspace.project.gates, gate.needs)] : [];
    if (needs.some((id) => differing.has(id))) differing.add(check.id);
  }
  return differing;
}

function runInScratch(
  owner: Workspace,
  content: Content,
  only: string[] | undefined,
  options: ContentOptions,
): Promise<RunResult> {
  return withScratch(owner, content, async (repo) => {
    const scratch = await openWorkspace(repo);
    const progress = options.makeProgress();
    const unready = scratch.project.apps.length === 0 ? await installLikeOwner(owner, scratch, progress) : undefined;
    progress.close();
    if (unready) return { outcomes: [unready] };
    const base = content.base && (await baseAt(repo, scratch.tree, content.base.commit));
    const plan = await planPhase(scratch, { phase: 'ci', changed: content.changed, isDiff: true, base, only });
    const advice =
      content.action === 'commit'
        ? 'Run bin/ci, stage what it changes, and commit again'
        : 'Check out the branch, run bin/ci, commit what it changes, and push again';
    return runUnaltered(scratch, plan, advice, options);
  });
}

/** Runs what the content still needs: in the working tree where that holds the same inputs, and else in the scratch checkout. */
export async function checkContent(
  workspace: Workspace,
  content: Content,
  plan: Plan | undefined,
  options: ContentOptions,
): Promise<RunResult> {
  if (!plan) return runInScratch(workspace, content, undefined, options);
  const elsewhere = await differingChecks(workspace, content, plan.items);
  // Without their fingerprints, results about the content are not looked at again against the disk.
  const items = plan.items.map((item): Planned => {
    const settled = elsewhere.has(item.check.id) ? skipped(item.check, { kind: 'not-selected' }) : item.settled;
    return { ...item, settled, fingerprint: undefined };
  });
  const advice = `They are rewritten now: ${content.action === 'commit' ? 'stage them, and commit' : 'commit them, and push'} again`;
  const here = await runUnaltered(workspace, { ...plan, items }, advice, options);
  if (elsewhere.size === 0 || here.interruptedBy) return here;
  const there = await runInScratch(workspace, content, [...elsewhere], options);
  const fromScratch = there.outcomes.filter(({ check, status }) => elsewhere.has(check.id) || status === 'fail');
  const outcomes = new Map([...here.outcomes, ...fromScratch].map((outcome) => [outcome.check.id, outcome]));
  return { ...there, outcomes: [...outcomes.values()] };
}
