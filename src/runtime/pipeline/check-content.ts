import { openWorkspace, type Workspace } from '../fingerprint/workspace.js';
import { baseAt } from '../git/revisions.js';
import { isAbsent } from '../git/working-tree.js';
import { localInputsOf } from '../model/outcome.js';
import { ROOT } from '../model/paths.js';
import type { Install } from '../model/project.js';
import { shellQuote } from '../model/shell-quote.js';
import { checksNeeded } from '../plan/affected.js';
import { type Plan, planChecks } from '../plan/plan.js';
import type { PlannedCheck } from '../plan/task.js';
import { Executor, type RunResult } from '../run/executor.js';
import type { RunOptions } from '../run/run-state.js';
import { STACKS } from '../stacks/index.js';
import { statOf } from '../state/disk.js';
import { nameBaseFailures } from './base-failures.js';
import { type Content, type ContentPlan, hasManifest, isWorthARow, selectionOf } from './content.js';
import { failRewrites, type RewriteAdvice } from './rewrites.js';
import { removeLeftovers, withScratch } from './scratch.js';

async function runUnaltered(
  workspace: Workspace,
  plan: Plan,
  advice: RewriteAdvice,
  options: RunOptions,
): Promise<RunResult> {
  const before = workspace.tree.disk;
  const run = await failRewrites(
    workspace,
    plan,
    await new Executor(workspace, plan, options).execute(),
    before,
    advice,
  );
  const { baseline, view = workspace.view } = plan.selection;
  return baseline ? nameBaseFailures(run, baseline, view) : run;
}

function adviceAfterRewrite({ action }: Content, paths: string[]): string {
  // Git runs a hook at the root, wherever the user is.
  const fromRoot = process.env.GIT_PREFIX ? ':/' : './';
  const words = paths.map((path) => shellQuote(process.env.GIT_PREFIX || /^[-:]/.test(path) ? fromRoot + path : path));
  const next = action === 'commit' ? 'commit' : 'commit them and push';
  return `Stage them, then ${next} again: git add ${words.join(' ')}`;
}

/** The ids of the due checks whose inputs on disk are not those of the content, and of gates that need one. */
async function differingChecks(workspace: Workspace, content: Content, checks: PlannedCheck[]): Promise<Set<string>> {
  const { project, tree, view } = workspace;
  const isWholeTreeEqual = content.snapshot.rawDifferences(tree.disk).length === 0;
  const due = checks.filter(({ skip }) => !skip);
  const differing = new Set<string>();
  for (const { check, app, fingerprint } of due) {
    // What a sparse checkout leaves out counts as equal, but is not there to run.
    if (app && isAbsent(tree, app.dir)) differing.add(check.id);
    const isEqual = check.inputs ? (await view.fingerprint(check.inputs)).id === fingerprint?.id : isWholeTreeEqual;
    if (!isEqual) differing.add(check.id);
  }
  for (const { check, gate } of due) {
    if (gate && [...checksNeeded(project, gate.needs)].some((id) => differing.has(id))) differing.add(check.id);
  }
  return differing;
}

/**
 * A repo with gates and no apps has no `dependencies` script, yet its gates use its packages. A scratch checkout of it
 * gets each install that the user's own checkout has.
 */
async function installsLikeOwner(owner: Workspace, { repo, tree, project }: Workspace): Promise<Install[]> {
  if (project.apps.length > 0) return [];
  const { openRepoFiles } = await import('../config/parsers.js');
  const files = openRepoFiles(repo.root, (name) => tree.disk.named([name]).map((entry) => entry.path));
  return STACKS.flatMap((stack) => stack.describe(ROOT, files).install ?? []).filter(
    ({ files: [manifest = ''], installed }) =>
      files.has(manifest) && installed.some((path) => statOf(`${owner.repo.root}/${path}`)),
  );
}

function runInScratch(
  owner: Workspace,
  content: Content,
  only: string[] | undefined,
  options: RunOptions,
): Promise<RunResult> {
  return withScratch(owner, content, async (repo) => {
    const scratch = await openWorkspace(repo);
    await removeLeftovers(scratch);
    const installs = await installsLikeOwner(owner, scratch);
    const base = content.base && (await baseAt(repo, scratch.tree, content.base.commit));
    const baseline = content.baseline?.seenFrom(scratch);
    const selection = await selectionOf({ ...content, base, baseline }, scratch.view);
    const plan = await planChecks(scratch, { ...selection, only, installs });
    const advice =
      content.action === 'commit'
        ? 'Run bin/ci, stage what it changes, and commit again'
        : 'Check out the branch, run bin/ci, commit what it changes, and push again';
    return runUnaltered(scratch, plan, () => advice, options);
  });
}

/** Runs some checks on a commit, in the scratch checkout. */
export async function checkAt(
  owner: Workspace,
  ids: string[],
  commit: string,
  options: RunOptions,
): Promise<RunResult> {
  const head = await baseAt(owner.repo, owner.tree, commit);
  const content: Content = { action: 'push', snapshot: head.snapshot, head, changed: [] };
  return hasManifest(content) ? runInScratch(owner, content, ids, options) : { outcomes: [] };
}

async function runWherePossible(
  workspace: Workspace,
  { content, plan }: ContentPlan,
  options: RunOptions,
): Promise<RunResult> {
  if (!plan) return runInScratch(workspace, content, undefined, options);
  const elsewhere = await differingChecks(workspace, content, plan.checks);
  const checks = plan.checks.map(
    (planned): PlannedCheck =>
      elsewhere.has(planned.check.id) ? { ...planned, due: [], skip: { kind: 'not-selected' } } : planned,
  );
  const advice = (paths: string[]): string => adviceAfterRewrite(content, paths);
  const here = await runUnaltered(workspace, { ...plan, checks }, advice, options);
  for (const outcome of here.outcomes) if (localInputsOf(outcome).length > 0) elsewhere.add(outcome.check.id);
  if (elsewhere.size === 0 || here.interruptedBy) return here;
  const there = await runInScratch(workspace, content, [...elsewhere], options);
  const fromScratch = there.outcomes.filter(({ check, status }) => elsewhere.has(check.id) || status === 'fail');
  const outcomes = new Map([...here.outcomes, ...fromScratch].map((outcome) => [outcome.check.id, outcome]));
  return { ...there, backups: here.backups, outcomes: [...outcomes.values()] };
}

/** Runs what the content still needs: in the working tree where that holds the same inputs, and else in the scratch checkout. */
export async function checkContent(workspace: Workspace, plan: ContentPlan, options: RunOptions): Promise<RunResult> {
  const run = await runWherePossible(workspace, plan, options);
  return { ...run, outcomes: run.outcomes.filter(isWorthARow) };
}
