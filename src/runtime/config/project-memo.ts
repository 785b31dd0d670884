import type { Stats } from 'node:fs';
import { mainWorktreeOf, type Repo } from '../git/repo.js';
import type { WorkingTree } from '../git/working-tree.js';
import { digestOf } from '../model/digest.js';
import { MANIFEST_NAMES } from '../model/layout.js';
import { foldersAbove, inDir, nameOf, ROOT } from '../model/paths.js';
import { type App, EMPTY_PROJECT, type Install, type Project } from '../model/project.js';
import type { Scope, Snapshot } from '../model/snapshot.js';
import { statOf } from '../state/disk.js';
import { readMemo, writeMemo } from '../state/memo.js';
import { settledBefore, stampOf } from '../state/stamp.js';
import { endTrace } from '../state/trace.js';

/** Apps share scopes and installs that each list every app, so those are stored once and referred to by position. */
interface PackedProject {
  project: Project;
  scopes: Scope[];
  installs: Install[];
  positions: [scopes: number[], installs: number[]][];
}

interface ProjectMemo {
  key: string;
  paths: string[];
  names: string[];
  packed: PackedProject;
}

export interface OpenProject {
  project: Project;
  /** Whether another snapshot of the checkout resolves to this same project. */
  holdsFor(snapshot: Snapshot): boolean;
}

function pack(project: Project): PackedProject {
  const scopes = new Map<Scope, number>();
  const installs = new Map<string, number>();
  const positionIn = <K>(table: Map<K, number>, key: K): number =>
    table.get(key) ?? table.set(key, table.size).size - 1;
  const positions = project.apps.map((app): [number[], number[]] => [
    app.inputs.shared.map((scope) => positionIn(scopes, scope)),
    app.installs.map((install) => positionIn(installs, JSON.stringify(install))),
  ]);
  const apps = project.apps.map((app): App => ({ ...app, installs: [], inputs: { ...app.inputs, shared: [] } }));
  return {
    project: { ...project, apps },
    scopes: [...scopes.keys()],
    installs: [...installs.keys()].map((json) => JSON.parse(json)),
    positions,
  };
}

function unpack({ project, scopes, installs, positions }: PackedProject): Project {
  for (const [index, app] of project.apps.entries()) {
    const [scopeAt = [], installAt = []] = positions[index] ?? [];
    app.inputs.shared = scopeAt.map((at) => scopes[at] as Scope);
    app.installs = installAt.map((at) => installs[at] as Install);
  }
  return project;
}

/** The manifest in `dir` or in the nearest folder above it, as a path from the root. */
export function findManifest(root: string, dir: string = ROOT): string | undefined {
  return [dir, ...foldersAbove(dir)]
    .flatMap((folder) => MANIFEST_NAMES.map((name) => inDir(folder, name)))
    .find((path) => statOf(`${root}/${path}`));
}

/** The resolved manifest. Parsing it costs as much as starting Node, so it is done only when what it read changes. */
export class ProjectSource {
  private readonly memo: ProjectMemo | undefined;

  constructor(
    private readonly repo: Repo,
    private readonly manifest: string | undefined,
  ) {
    this.memo = readMemo(repo.stateDir, 'project');
  }

  /** The file names that `open` will most likely look for. */
  get names(): string[] {
    return this.memo?.names ?? [];
  }

  private keyOf(tree: WorkingTree, names: string[], stats: (Stats | undefined)[]): string {
    return digestOf([this.manifest, tree.disk.named(names).map((entry) => entry.path), stats.map(stampOf)]);
  }

  async open(tree: WorkingTree): Promise<OpenProject> {
    const { repo, manifest, memo } = this;
    const opened = (project: Project, paths: string[], names: string[]): OpenProject => ({
      project,
      holdsFor(snapshot) {
        const sources = new Set([...paths, ...MANIFEST_NAMES]);
        return !snapshot.differences(tree.disk).some((path) => sources.has(path) || names.includes(nameOf(path)));
      },
    });
    if (!manifest) return opened(EMPTY_PROJECT, [], []);
    const present = memo?.paths.map((path) => statOf(`${repo.root}/${path}`)) ?? [];
    if (memo?.key === this.keyOf(tree, this.names, present)) return opened(unpack(memo.packed), memo.paths, memo.names);

    // Folders and other repos are read without a look that a trace would hold.
    endTrace();
    const startedAt = Date.now();
    const { loadProject } = await import('./parsers.js');
    const { project, read, names, volatile } = loadProject(repo.root, manifest, tree.disk, mainWorktreeOf(repo));
    const [paths, stats] = [[...read.keys()], [...read.values()]];
    if (!volatile && stats.every((one) => !one || settledBefore(one, startedAt))) {
      writeMemo(repo.stateDir, 'project', { key: this.keyOf(tree, names, stats), paths, names, packed: pack(project) });
    }
    return opened(project, paths, names);
  }
}
