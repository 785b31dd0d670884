import { record } from '../cache/record.js';
import { MOST_RECORD_BYTES, type SharedPass } from '../cache/shared-passes.js';
import { lookUp, readPass } from '../cache/store.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { type Fingerprint, type Pass, SENTINEL_VERSION } from '../model/pass.js';
import { planPhase } from './plan.js';

export interface Offer {
  passes: SharedPass[];
  /** Checks that have passed here, and what keeps each pass from being shared. */
  withheld: { name: string; reason: 'uncommitted' | 'private' | 'too large'; inputs?: string[] }[];
}

/** Empty when the private input is a tool, or belongs to a dependency. */
function privateInputs({ parts }: Fingerprint): string[] {
  return Object.keys({ ...parts.ignored, ...parts.variables });
}

/**
 * The passes of HEAD's content that may leave the machine. A fingerprint of anything uncommitted is a digest of what
 * others cannot read, such as a password in an untracked file, and is of no use to them.
 */
export async function offerPasses(workspace: Workspace, only: string[]): Promise<Offer> {
  const { repo, project, tree } = workspace;
  const view = workspace.viewOf(tree.head);
  const plan = await planPhase(workspace, { phase: 'ci', changed: [], only });
  const offer: Offer = { passes: [], withheld: [] };
  for (const { check, app, gate, verdict: onDisk } of plan.items) {
    const name = check.id;
    const manifest = `${gate?.manifest ?? project.manifest}`;
    const entry = tree.head.get(manifest);
    const isCommitted = entry && entry.id === tree.disk.get(manifest)?.id;
    // An edited stub has a pass of its own, beside that of the four steps, which holds the coverage.
    for (const inputs of new Set([check.inputs, app?.inputs])) {
      const fingerprint = inputs && (await view.fingerprint(inputs));
      const verdict = isCommitted && fingerprint ? lookUp(repo, name, fingerprint.id) : undefined;
      const pass = verdict?.ok ? readPass(verdict) : undefined;
      const withhold = (reason: Offer['withheld'][number]['reason'], names?: string[]): void => {
        if (inputs === check.inputs) offer.withheld.push({ name, reason, inputs: names });
      };
      if (!pass && onDisk?.ok) withhold('uncommitted');
      // What was pulled is another machine's word, and is not passed on as ours.
      if (!pass || !fingerprint || pass.pulled) continue;
      const files = Object.entries(pass.coverage ?? {}).filter(([path]) => tree.head.get(path));
      const { id, ambient } = fingerprint;
      const shared = { check: name, id, ambient, at: pass.at, coverage: pass.coverage && Object.fromEntries(files) };
      if (fingerprint.private) withhold('private', privateInputs(fingerprint));
      else if (JSON.stringify(shared).length > MOST_RECORD_BYTES) withhold('too large');
      else offer.passes.push(shared);
    }
  }
  return offer;
}

/** Whether the same content has failed here since. */
export function isRefuted({ repo }: Workspace, { check, id, at }: SharedPass): boolean {
  const verdict = lookUp(repo, check, id);
  return verdict?.ok === false && verdict.at > at;
}

/** Stores the passes of this project's checks, except for content that has a result here. Returns how many. */
export function adoptPasses(workspace: Workspace, checks: string[], passes: SharedPass[]): number {
  const ids = new Set(checks);
  const fresh = passes.filter(({ check, id }) => ids.has(check) && !lookUp(workspace.repo, check, id));
  // Oldest first, which is the order that the store prunes in.
  for (const { check, id, ambient, at, coverage } of fresh.reverse()) {
    const fingerprint = { id, ambient } as Pass['fingerprint'];
    const time = Math.min(at, Date.now());
    const pass: Pass = { version: SENTINEL_VERSION, check, ok: true, at: time, fingerprint, coverage, pulled: true };
    record(workspace.repo, pass, false);
  }
  return fresh.length;
}
