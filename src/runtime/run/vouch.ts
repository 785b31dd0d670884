import { record } from '../cache/record.js';
import type { View } from '../fingerprint/view.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { revisionOf } from '../git/revisions.js';
import type { Check, Inputs } from '../model/check.js';
import type { FailReason } from '../model/outcome.js';
import { type Coverage, SENTINEL_VERSION } from '../model/pass.js';
import { inScope } from '../model/scope.js';
import type { Watch, Watched } from './input-watch.js';
import type { Session } from './session.js';
import { Stillness } from './stillness.js';

const FILES_LOOKED_AT_PER_MS = 200;
/** A look that would add more than this share to the time of the steps is put off, and covers more steps later. */
const LOOKING_SHARE = 0.1;

function isWorthLooking(watch: Watch, targets: Watched[], since: number): boolean {
  return watch.sizeOf(targets) / FILES_LOOKED_AT_PER_MS < 0.5 + LOOKING_SHARE * (performance.now() - since);
}

/** A pass that is stored at the end of the run, if `targets` have not moved since `clock`. */
export interface Pending {
  targets: Watched[];
  clock: number;
  store(): Promise<void>;
}

export interface Vouched {
  reason: FailReason | undefined;
  /** The fingerprint that the result is about. */
  fingerprint: string;
  pending?: Pending;
  lacksBuild?: boolean;
}

/** What was made ready before the steps. */
export interface Footing {
  /** Steps read what their dependencies built, so they vouch for a dependency's content only after its build. */
  buildsStand(): Promise<boolean>;
  /** Installing again would pull packages from under other checks, so when this is false the result is just not kept. */
  installsStand(): boolean;
}

export function targetsOf(view: View, inputs: Inputs): Watched[] {
  return [...view.scopesOf(inputs), ...view.reaches.of(inputs).unseen];
}

/** The check's own files, and all the rest that it reads. */
function splitTargets(view: View, inputs: Inputs): { near: Watched[]; far: Watched[] } {
  const far = new Set([...view.closureOf(inputs)].flatMap((one) => targetsOf(view, one)));
  for (const scope of inputs.own) far.delete(scope);
  return { near: inputs.own, far: [...far] };
}

export async function storeResult(
  workspace: Workspace,
  view: View,
  check: Check & { inputs: Inputs },
  ok: boolean,
  coverage?: Coverage,
): Promise<void> {
  const scopes = view.scopesOf(check.inputs);
  const revision = revisionOf(view.tree, view.snapshot, (path) => scopes.some((scope) => inScope(scope, path)));
  const fingerprint = await view.fingerprint(check.inputs);
  record(workspace.repo, {
    version: SENTINEL_VERSION,
    check: check.id,
    ok,
    at: Date.now(),
    fingerprint,
    revision,
    coverage,
  });
}

/** Begins to follow a check's inputs, and brings the view up to date with its own. */
export async function follow(workspace: Workspace, watch: Watch, inputs: Inputs, askGit: boolean): Promise<void> {
  const { near, far } = splitTargets(workspace.view, inputs);
  await watch.look([...near, ...far.filter((target) => askGit || !watch.isFollowed(target))], askGit);
}

/**
 * Runs a check's steps until they have all seen one content, and stores the result for it. With `repeats` off they
 * run once, and the result is stored only if nothing moved.
 */
export async function vouch(
  workspace: Workspace,
  watch: Watch,
  check: Check & { inputs: Inputs },
  session: Session,
  { repeats, mayDefer, buildsStand, installsStand }: Footing & { repeats: boolean; mayDefer: boolean },
): Promise<Vouched> {
  const { inputs, steps } = check;
  const stillness = new Stillness();
  const startedAt = performance.now();
  // A new file in an ignored folder shows only in the fingerprint.
  const searchesIgnored = inputs.shared.some((scope) => scope.ignoredToo);
  const first = workspace.view.snapshot;
  attempts: for (;;) {
    const { view } = workspace;
    const { clock } = watch;
    const { id: fingerprint } = await view.fingerprint(inputs);
    session.passedSteps.clear();
    if (!(await buildsStand())) {
      const paths = view.snapshot.differences(first);
      return { reason: { kind: 'unstable', step: "a dependency's build", paths }, fingerprint, lacksBuild: true };
    }
    const { near, far } = splitTargets(view, inputs);
    let reason: FailReason | undefined;
    let defers = false;
    let looked = { clock, at: performance.now() };
    for (const [index, step] of steps.entries()) {
      reason = await session.run(step);
      if (reason?.kind === 'interrupted') return { reason, fingerprint };
      const isLast = reason !== undefined || index === steps.length - 1;
      if (!isLast && !isWorthLooking(watch, near, looked.at)) continue;
      defers = isLast && mayDefer && !reason && !isWorthLooking(watch, far, startedAt);
      const lookAtFar = isLast && !defers;
      await watch.look(lookAtFar ? [...near, ...far] : near, isLast && searchesIgnored);
      const now = workspace.view;
      const paths = [...watch.movedSince(near, looked.clock), ...(lookAtFar ? watch.movedSince(far, clock) : [])];
      looked = { clock: watch.clock, at: performance.now() };
      const changedContent = (await now.fingerprint(inputs)).id !== fingerprint;
      const next = stillness.after(index, { paths, changedContent });
      if (next === 'go-on' && isLast) break;
      if (next === 'go-on') continue;
      const mayRepeat = repeats && (!reason || reason.kind === 'exit');
      if (next === 'start-again' && mayRepeat) {
        await follow(workspace, watch, inputs, false);
        continue attempts;
      }
      const changed = paths.filter((path) => now.snapshot.get(path)?.id !== view.snapshot.get(path)?.id);
      if (repeats) reason ??= { kind: 'unstable', step: step.name, paths: changed.length > 0 ? changed : paths };
      if (reason && !changedContent) await storeResult(workspace, view, check, false);
      return { reason, fingerprint };
    }
    const store = async (): Promise<void> => {
      if (reason || installsStand()) await storeResult(workspace, view, check, !reason, session.coverage);
    };
    if (defers) return { reason, fingerprint, pending: { targets: far, clock, store } };
    await store();
    return { reason, fingerprint };
  }
}
