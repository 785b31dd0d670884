import { LATEST, lookUp, type Verdict } from '../cache/store.js';
import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Base } from '../git/revisions.js';
import { isAbsent } from '../git/working-tree.js';
import type { Check, Phase } from '../model/check.js';
import { type Outcome, type SkipReason, skipped } from '../model/outcome.js';
import type { Fingerprint } from '../model/pass.js';
import type { App, Gate } from '../model/project.js';
import { inScope } from '../model/scope.js';
import type { Scope } from '../model/snapshot.js';
import { MemoTable } from '../state/memo.js';
import { appCheck, ciCheck, repoCheck, rootCiCheck } from './checks.js';
import { gateCheck, withNeeds } from './gate-check.js';
import { hasRepoCheck, type Occasion, selectApps, selectsRepoCheck } from './select.js';
import { checkSoundness } from './soundness.js';

export interface Request {
  phase: Phase;
  /** The paths that select apps. */
  changed: string[];
  /** The changes are those of a commit, a push or `--since`, and only what they touch is considered. */
  isDiff?: boolean;
  /** With `isDiff`, an untouched app still runs if its content is known to fail. */
  recheck?: boolean;
  /** Sources that differ from this are held to the coverage bar. Without it there is no bar. */
  base?: Base;
  /** The content to judge, if it is not what is on disk. */
  view?: View;
  /** Ids of apps, gates or the repo check. These and what they need are planned, and nothing else. */
  only?: string[];
  /** An app's own script was called, so its stub is running already. */
  fromApp?: boolean;
  all?: boolean;
  force?: boolean;
}

export interface Planned {
  check: Check;
  app?: App;
  gate?: Gate;
  /** Absent when there is work to do. */
  settled?: Outcome;
  fingerprint?: Fingerprint;
  /** The stored result for this content. */
  verdict?: Verdict;
}

export interface Plan {
  request: Request;
  items: Planned[];
}

/** Remembers that a pass met the coverage bar against a commit, which takes the engine to work out. */
export function barMemo({ repo }: Workspace): MemoTable {
  return new MemoTable(repo.stateDir, 'bar', 2000);
}

export function barKey(fingerprint: string, base: Base): string {
  return `${fingerprint} ${base.commit}`;
}

function touchTest(changed: string[]): (scope: Scope) => boolean {
  const known = new Map<Scope, boolean>();
  return (scope) => {
    if (!known.has(scope))
      known.set(
        scope,
        changed.some((path) => inScope(scope, path)),
      );
    return known.get(scope) as boolean;
  };
}

/** Decides which checks a phase covers, and which of them need no work. It runs no step. */
export async function planPhase(workspace: Workspace, request: Request): Promise<Plan> {
  const { repo, project, tree } = workspace;
  const { phase, changed, only, force, base, view = workspace.view } = request;
  const isTouched = touchTest(changed);
  const occasion: Occasion = {
    phase,
    changed,
    everything: Boolean(force || request.all),
    isDiff: Boolean(request.isDiff),
    touches: (app) => changed.length > 0 && view.scopesOf(app.inputs).some(isTouched),
  };
  const gates = phase === 'ci' ? project.gates : [];
  const wanted = withNeeds(gates, only ?? gates.flatMap((gate) => (gate.manual ? [] : gate.name)));
  const selected = only ? wanted : new Set([...selectApps(project.apps, occasion), ...wanted]);
  const apps = project.apps.filter((app) => !request.fromApp || selected.has(app.id));
  checkSoundness(workspace, apps, !only);
  let bars: MemoTable | undefined;

  const decide = async (item: Planned, isSelected: boolean): Promise<Planned> => {
    const { check, app } = item;
    const skip = (reason: SkipReason): Planned => ({ ...item, settled: skipped(check, reason) });
    if (app && view === workspace.view && isAbsent(tree, app.dir)) return skip({ kind: 'not-checked-out' });
    const isConsidered = isSelected || request.recheck || !(only || request.isDiff);
    if (!check.inputs || !isConsidered) return isSelected ? item : skip({ kind: 'not-selected' });
    const fingerprint = await view.fingerprint(check.inputs);
    const verdict = lookUp(repo, check.id, fingerprint.id);
    item = { ...item, fingerprint, verdict };
    if (!isSelected) {
      const latest = verdict ?? lookUp(repo, check.id, LATEST);
      return !latest || (latest.ok && latest.ambient === fingerprint.ambient) ? skip({ kind: 'not-selected' }) : item;
    }
    if (force || !verdict?.ok) return item;
    if (base && app && app.coverage !== 'off' && app.inputs.own.some(isTouched)) {
      bars ??= barMemo(workspace);
      if (!bars.get(barKey(fingerprint.id, base))) return item;
    }
    return skip({ kind: 'unchanged' });
  };

  const checkOf = (app: App): Check => {
    if (phase !== 'ci') return appCheck(app, []);
    return request.fromApp ? ciCheck(repo.root, app) : rootCiCheck(repo.root, app, force ? ['--force'] : []);
  };
  const items = await Promise.all([
    ...apps.map((app) => decide({ check: checkOf(app), app }, selected.has(app.id))),
    ...gates.flatMap((gate) =>
      wanted.has(gate.name) ? decide({ check: gateCheck(workspace, gate), gate }, true) : [],
    ),
  ]);

  if (project.repoCheck && hasRepoCheck(phase) && !request.fromApp) {
    const check = repoCheck(workspace, phase, view.snapshot);
    const hasSelectedApp = items.some(({ app, settled }) => app && (selected.has(app.id) || !settled));
    const isSelected = only ? only.includes(check.id) : selectsRepoCheck(occasion, hasSelectedApp);
    const isIdle = isSelected && check.steps.length === 0;
    for (const item of items) item.check.after = [check.id, ...item.check.after];
    items.unshift(
      isIdle ? { check, settled: skipped(check, { kind: 'nothing-to-run' }) } : await decide({ check }, isSelected),
    );
  }
  view.saveMemos();
  return { request, items };
}

/** The outcomes, when nothing has to run. */
export function settledOutcomes({ items }: Plan): Outcome[] | undefined {
  return items.every((item) => item.settled) ? items.map((item) => item.settled as Outcome) : undefined;
}
