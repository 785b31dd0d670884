import { readAt } from '../config/read-at.js';
import { REPO_CHECK } from '../fingerprint/gate-inputs.js';
import type { View } from '../fingerprint/view.js';
import { Workspace } from '../fingerprint/workspace.js';
import { readBranches } from '../git/base-branch.js';
import { type BaseCommit, usualTips, withForkPoints } from '../git/base-commits.js';
import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import { mainWorktreeOf } from '../git/repo.js';
import { baseAt } from '../git/revisions.js';
import type { Check } from '../model/check.js';
import { getOrMake } from '../model/get-or-make.js';
import type { SkipReason } from '../model/outcome.js';
import { UserError } from '../model/user-error.js';
import { checkStatus } from './standing.js';
import type { PlannedCheck } from './task.js';

interface BaseContent {
  /** Has the base's own manifest and dependencies. */
  workspace: Workspace;
  view: View;
}

/** Undefined when the snapshot has no manifest that can be read. */
async function openContent(owner: Workspace, snapshot: LayeredSnapshot): Promise<BaseContent | undefined> {
  const { repo, tree, project } = owner;
  const { manifest } = project;
  if (!manifest || !snapshot.get(manifest)) return undefined;
  if (owner.holdsFor(snapshot)) return { workspace: owner, view: owner.viewOf(snapshot) };
  const { loadProject } = await import('../config/parsers.js');
  try {
    const loaded = await readAt(repo, tree, snapshot, (texts) =>
      loadProject(repo.root, manifest, snapshot, mainWorktreeOf(repo), texts),
    );
    const workspace = new Workspace(repo, tree, { project: loaded.project, holdsFor: (other) => other === snapshot });
    return { workspace, view: workspace.viewOf(snapshot) };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** The base branch's content, whose failures are not those of a change. Git is not asked until a check needs it. */
export class Baseline {
  private found?: Promise<BaseCommit[]>;
  private readonly snapshots = new Map<string, Promise<LayeredSnapshot>>();
  private readonly contents = new Map<string, Promise<BaseContent | undefined>>();

  constructor(
    private readonly workspace: Workspace,
    private readonly find: () => Promise<BaseCommit[]>,
    /** The checks that count as part of the change, whatever the base branch holds. */
    readonly owned: string[] = [],
  ) {}

  /** For content that no commit holds. */
  static of(workspace: Workspace, name: string, snapshot: LayeredSnapshot): Baseline {
    const baseline = new Baseline(workspace, async () => [{ name, commit: name }]);
    baseline.snapshots.set(name, Promise.resolve(snapshot));
    return baseline;
  }

  /** The same commits, as another checkout sees them. */
  seenFrom(workspace: Workspace): Baseline {
    return new Baseline(workspace, () => this.commits(), this.owned);
  }

  commits(): Promise<BaseCommit[]> {
    this.found ??= this.find();
    return this.found;
  }

  snapshotAt(commit: string): Promise<LayeredSnapshot> {
    const { repo, tree } = this.workspace;
    return getOrMake(this.snapshots, commit, async () => (await baseAt(repo, tree, commit)).snapshot);
  }

  /** The name of a base commit at which the check has the same inputs as in `view`. */
  async sameAs({ id, kind, inputs }: Check, view: View): Promise<string | undefined> {
    if (!inputs || this.owned.includes(id)) return undefined;
    // An included manifest is read from the disk for every commit, so the fingerprints cannot show its changes.
    const { gates, project } = this.workspace;
    const included = [gates.get(id)?.manifest ?? []].flat().filter((path) => path !== project.manifest);
    for (const { name, commit } of await this.commits()) {
      const snapshot = await this.snapshotAt(commit);
      const base = await getOrMake(this.contents, commit, () => openContent(this.workspace, snapshot));
      if (!base || included.some((path) => snapshot.get(path)?.id !== view.snapshot.get(path)?.id)) continue;
      const isListed = base.workspace.apps.has(id) || base.workspace.gates.has(id);
      const theirs = kind === 'repo' ? REPO_CHECK : isListed && base.workspace.inputsOf(id);
      if (theirs && (await base.view.fingerprint(theirs)).id === (await view.fingerprint(inputs)).id) return name;
    }
    return undefined;
  }

  /** Skips a check that is due, but has the base branch's inputs. A gate that another needs may make its files. */
  async excuse(planned: PlannedCheck, view: View): Promise<SkipReason | undefined> {
    const { check, gate, due } = planned;
    const isNeeded = gate && this.workspace.project.gates.some(({ needs }) => needs.includes(gate.name));
    const base = due.length > 0 && !isNeeded && (await this.sameAs(check, view));
    return base ? { kind: 'same-as-base', base, isRed: checkStatus(planned).status === 'failed' } : undefined;
  }
}

/** The baseline of a commit, by default HEAD, or of the edits on top of it. */
export function usualBaseline(workspace: Workspace, head = workspace.tree.commit): Baseline {
  const { repo, tree, project } = workspace;
  return new Baseline(workspace, async () => {
    if (!head) return [];
    const branches = await readBranches(repo, tree, project.stop);
    return withForkPoints(repo, usualTips(branches, tree.branch, project.stop), [head]);
  });
}
