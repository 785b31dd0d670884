import { record } from '../cache/record.js';
import { MOST_RECORD_BYTES, type SharedPass } from '../cache/shared-passes.js';
import { cacheKey, lookUp, readPass } from '../cache/store.js';
import { isHarmless } from '../fingerprint/variables.js';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Fingerprint, Pass } from '../model/pass.js';
import { planChecks } from './plan.js';
import { checkStatus, standingOf } from './standing.js';
import type { Task } from './task.js';

export interface Offer {
  passes: SharedPass[];
  /** Checks that have passed here, and what keeps each pass from being shared. */
  withheld: { name: string; reason: 'uncommitted' | 'local' | 'private' | 'too large'; inputs?: string[] }[];
}

/** Empty when the private input is a tool, or belongs to a dependency. */
function privateInputs({ parts }: Fingerprint): string[] {
  const variables = Object.keys(parts.variables).filter((name) => !isHarmless(name, `${process.env[name]}`));
  return [...Object.keys(parts.ignored), ...variables];
}

/** By step. Undefined unless every task has one. The steps that an edited stub called come with it. */
function passesOf({ repo }: Workspace, tasks: Task[], fingerprint: string): Map<string, Pass> | undefined {
  const called = tasks.flatMap((task) => (task.kind === 'command' && task.calls) || []);
  const passes = new Map<string, Pass>();
  for (const task of [...tasks, ...called]) {
    const { status, verdict } = standingOf(repo, task, fingerprint);
    const pass = status === 'passed' && readPass(verdict);
    if (pass) passes.set(task.name, pass);
  }
  return tasks.every((task) => passes.has(task.name)) ? passes : undefined;
}

/**
 * The passes of HEAD's content that may leave the machine. A fingerprint of anything uncommitted is a digest of what
 * others cannot read, such as a password in an untracked file, and is of no use to them.
 */
export async function offerPasses(workspace: Workspace, only: string[]): Promise<Offer> {
  const { project, tree } = workspace;
  const view = workspace.viewOf(tree.head);
  const offer: Offer = { passes: [], withheld: [] };
  for (const planned of (await planChecks(workspace, { phase: 'ci', changed: [], only })).checks) {
    const { check, gate, tasks } = planned;
    if (!check.inputs) continue;
    const name = check.id;
    const manifest = `${gate?.manifest ?? project.manifest}`;
    const entry = tree.head.get(manifest);
    const isCommitted = entry && entry.id === tree.disk.get(manifest)?.id;
    const fingerprint = await view.fingerprint(check.inputs);
    const byStep = isCommitted ? passesOf(workspace, tasks, fingerprint.id) : undefined;
    if (!byStep && checkStatus(planned).status === 'passed') {
      const inputs = planned.fingerprint?.local.map((input) => input.name) ?? [];
      offer.withheld.push(inputs.length > 0 ? { name, reason: 'local', inputs } : { name, reason: 'uncommitted' });
    }
    const passes = [...(byStep?.values() ?? [])];
    // What was pulled is another machine's word, and is not passed on as ours.
    if (!byStep || passes.some((pass) => pass.pulled)) continue;
    const { coverage, measured } = passes.find((pass) => pass.coverage) ?? {};
    const partial = [...byStep].flatMap(([step, { judged }]) => (judged ? step : []));
    const shared: SharedPass = {
      check: name,
      id: fingerprint.id,
      steps: [...byStep.keys()],
      ambient: fingerprint.ambient,
      at: Math.max(...passes.map((pass) => pass.at)),
      partial: partial.length > 0 ? partial : undefined,
      coverage: coverage && Object.fromEntries(Object.entries(coverage).filter(([path]) => tree.head.get(path))),
      measured: measured?.filter((path) => tree.head.get(path)),
    };
    if (fingerprint.private) offer.withheld.push({ name, reason: 'private', inputs: privateInputs(fingerprint) });
    else if (JSON.stringify(shared).length > MOST_RECORD_BYTES) offer.withheld.push({ name, reason: 'too large' });
    else offer.passes.push(shared);
  }
  return offer;
}

/** Whether the same content has failed here since. */
export function isRefuted({ repo }: Workspace, { check, id, steps, at }: SharedPass): boolean {
  const verdicts = steps.map((step) => lookUp(repo, check, cacheKey(id, step)));
  return verdicts.some((verdict) => verdict?.ok === false && verdict.at > at);
}

/** Stores the passes of this project's checks, except for steps that have a result here. Returns how many were new. */
export function adoptPasses({ repo }: Workspace, checks: string[], passes: SharedPass[]): number {
  const ids = new Set(checks);
  let count = 0;
  // Oldest first, which is the order that the store prunes in.
  for (const shared of passes.filter((one) => ids.has(one.check)).reverse()) {
    const { check, id, steps, ambient, at, coverage, measured, partial } = shared;
    const fresh = steps.filter((step) => !lookUp(repo, check, cacheKey(id, step)));
    const fingerprint = { id, ambient } as Fingerprint;
    const pass = { check, ok: true, at: Math.min(at, Date.now()), fingerprint, pulled: true };
    for (const step of fresh) {
      const judged = partial?.includes(step) ? [] : undefined;
      record(repo, { ...pass, key: cacheKey(id, step), judged, ...(step === 'test' && { coverage, measured }) });
    }
    if (fresh.length > 0) count++;
  }
  return count;
}
