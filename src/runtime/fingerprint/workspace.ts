import { findManifest, type OpenProject, ProjectSource } from '../config/project-memo.js';
import { openCopy } from '../git/copy.js';
import type { HeadStart } from '../git/head-start.js';
import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import { prepareStateDir, type Repo } from '../git/repo.js';
import { readWorkingTree, type WorkingTree } from '../git/working-tree.js';
import type { Inputs } from '../model/check.js';
import { loadDigest } from '../model/digest.js';
import { RUNTIME_DIR } from '../model/layout.js';
import { type App, EMPTY_PROJECT, type Gate, type Project } from '../model/project.js';
import type { Subject } from '../model/reach.js';
import { UserError } from '../model/user-error.js';
import { RememberedReaches } from '../reach/remembered.js';
import { statOf } from '../state/disk.js';
import { readMemo } from '../state/memo.js';
import { gateInputs, REPO_CHECK, subjectOf } from './gate-inputs.js';
import { GeneratedFiles } from './generated-files.js';
import { LockSlices } from './lock-slices.js';
import { View } from './view.js';

/** A checkout, its project, and the latest look at its files. Every command starts from one. */
export class Workspace {
  readonly project: Project;
  readonly apps: Map<string, App>;
  readonly holdsFor: OpenProject['holdsFor'];
  readonly gates: Map<string, Gate>;
  private readonly gateInputs = new Map<string, Inputs>();
  readonly reaches: RememberedReaches;
  readonly generated: GeneratedFiles;
  readonly slices: LockSlices;
  view: View;

  constructor(
    readonly repo: Repo,
    tree: WorkingTree,
    { project, holdsFor }: OpenProject,
  ) {
    this.project = project;
    this.holdsFor = holdsFor;
    this.apps = new Map(project.apps.map((app) => [app.id, app]));
    this.gates = new Map(project.gates.map((gate) => [gate.name, gate]));
    this.reaches = new RememberedReaches(repo, project.apps, () => this.scriptedChecks());
    this.generated = new GeneratedFiles(repo, project, () => this.tree.disk);
    this.slices = new LockSlices(repo);
    this.view = new View(this, tree, tree.disk);
  }

  /** The inputs of an app or a gate. */
  readonly inputsOf = (id: string): Inputs => {
    const inputs = this.apps.get(id)?.inputs ?? this.gateInputs.get(id);
    if (inputs) return inputs;
    const fresh = gateInputs(this, this.tree.disk, this.gates.get(id) as Gate);
    this.gateInputs.set(id, fresh);
    return fresh;
  };

  private scriptedChecks(): Subject[] {
    const gates = [...this.gates.keys()].map(this.inputsOf);
    const hasScript = this.tree.disk.get('tests/run') ?? this.tree.disk.digest({ path: 'checks', shallow: true });
    return [...gates, ...(hasScript && this.project.repoCheck ? [REPO_CHECK] : [])].flatMap(subjectOf);
  }

  get tree(): WorkingTree {
    return this.view.tree;
  }

  /** Fingerprints of other content than the disk's, such as a commit. */
  viewOf(snapshot: LayeredSnapshot): View {
    return new View(this, this.tree, snapshot, true);
  }

  async refresh(): Promise<View> {
    this.view.saveMemos();
    const tree = await readWorkingTree(this.repo);
    const view = new View(this, tree, tree.disk);
    if (this.view.isScanned) await view.scan();
    this.view = view;
    return view;
  }
}

export interface WorkspaceOptions {
  headStart?: HeadStart;
  /** From the root; by default the manifest at the root, if there is one. */
  manifest?: string;
  /** For the git hooks: a manifest that is half edited on disk must not stop other content from being checked. */
  mayBeBroken?: boolean;
}

export async function openWorkspace(given: Repo, options: WorkspaceOptions = {}): Promise<Workspace> {
  await loadDigest();
  prepareStateDir(given);
  const repo = !given.gitDir && statOf(`${given.root}/${RUNTIME_DIR}`) ? await openCopy(given) : given;
  const source = new ProjectSource(repo, options.manifest ?? findManifest(repo.root));
  const tree = await readWorkingTree(repo, {
    headStart: options.headStart,
    meanwhile(listing) {
      const unlisted = readMemo<{ names: string[] }>(repo.stateDir, 'unlisted');
      for (const name of [...source.names, ...(unlisted?.names ?? [])]) listing.named(name);
    },
  });
  const opened = await source.open(tree).catch((error): OpenProject => {
    if (!options.mayBeBroken || !(error instanceof UserError)) throw error;
    return { project: EMPTY_PROJECT, holdsFor: () => false };
  });
  return new Workspace(repo, tree, opened);
}
