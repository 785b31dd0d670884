import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import type { Repo } from '../git/repo.js';
import type { WorkingTree } from '../git/working-tree.js';
import type { Inputs } from '../model/check.js';
import { digestOf } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { type Fingerprint, SENTINEL_VERSION } from '../model/pass.js';
import type { App } from '../model/project.js';
import type { AppReach, Reach, Side } from '../model/reach.js';
import type { Scope } from '../model/snapshot.js';
import type { RememberedReaches } from '../reach/remembered.js';
import { CheckoutInputs, type Found } from './checkout-inputs.js';
import { ConfigAbove } from './config-above.js';
import { type DirectInputs, directInputs } from './direct-inputs.js';
import { FileDigests } from './file-digests.js';
import type { GeneratedFiles } from './generated-files.js';
import { type LocalInputs, localInputs, NO_LOCAL_INPUTS } from './local-inputs.js';
import type { LockSlices } from './lock-slices.js';
import { ToolVersions } from './tool-versions.js';

/** What all the views of a checkout share. */
export interface ViewSource {
  repo: Repo;
  apps: Map<string, App>;
  reaches: RememberedReaches;
  generated: GeneratedFiles;
  slices: LockSlices;
  inputsOf(id: string): Inputs;
}

function bySide<T>(): Record<Side, Map<Inputs, T>> {
  return { own: new Map(), dependents: new Map() };
}

/** The fingerprints of one content: a snapshot, with the checkout's ignored files, tools and variables. */
export class View {
  readonly repo: Repo;
  readonly checkout: CheckoutInputs;
  readonly files: FileDigests;
  readonly tools: ToolVersions;
  readonly slices: LockSlices;
  readonly config = new ConfigAbove(this);
  private scanning: Promise<void> | undefined;
  private reaches: Map<string, AppReach> | undefined;
  private readonly found = bySide<Found>();
  private readonly directs = bySide<Promise<DirectInputs>>();
  private readonly shallow = new Map<Inputs, Promise<Fingerprint>>();
  private readonly fingerprints = bySide<Promise<Fingerprint>>();

  /** A view that `isCommit` lacks what only this checkout has, as a fresh clone would. */
  constructor(
    private readonly source: ViewSource,
    readonly tree: WorkingTree,
    readonly snapshot: LayeredSnapshot,
    private readonly isCommit = false,
  ) {
    this.repo = source.repo;
    this.slices = source.slices;
    this.checkout = new CheckoutInputs(this.repo.root, tree, snapshot);
    this.files = new FileDigests(this.repo.stateDir);
    this.tools = new ToolVersions(this.repo, this.files);
  }

  get isScanned(): boolean {
    return this.scanning !== undefined;
  }

  /** Finds out what each app reaches. Whatever asks about an app's inputs has to wait for this once. */
  scan(): Promise<void> {
    this.scanning ??= this.source.reaches.of(this.tree, this.snapshot).then((reaches) => {
      this.reaches = reaches;
    });
    return this.scanning;
  }

  /** Undefined for a check that has no text to scan. */
  reachOf({ scanned }: Inputs, side: Side = 'own'): Reach | undefined {
    if (scanned === undefined) return undefined;
    if (!this.reaches) throw new Error('the inputs of an app were asked for before the scan');
    return this.reaches.get(scanned)?.[side];
  }

  isApp({ scanned }: Inputs): boolean {
    return scanned !== undefined && this.source.apps.has(scanned);
  }

  reachedScopes(inputs: Inputs, side: Side = 'own'): Scope[] {
    return this.reachOf(inputs, side)?.paths.map(([scope]) => scope) ?? [];
  }

  foundFor(inputs: Inputs, side: Side = 'own'): Found {
    return getOrMake(this.found[side], inputs, () => this.checkout.of(inputs, this.reachedScopes(inputs, side)));
  }

  localInputsOf(inputs: Inputs, side: Side = 'own'): LocalInputs {
    return this.isCommit ? NO_LOCAL_INPUTS : localInputs(this.source, this, inputs, side);
  }

  /** The scopes of the inputs themselves, without those upstream. */
  scopesOf(inputs: Inputs, side: Side = 'own'): Scope[] {
    return [...inputs.own, ...this.sharedScopesOf(inputs, side)];
  }

  sharedScopesOf(inputs: Inputs, side: Side): Scope[] {
    return [...inputs.shared, ...this.reachedScopes(inputs, side), ...this.foundFor(inputs, side).linked];
  }

  /** The ids of the apps that it rests on though they do not come before it in the manifests' order. */
  private othersOf(inputs: Inputs, side: Side): string[] {
    const reached = this.reachOf(inputs, side)?.apps.map(([id]) => id) ?? [];
    return [...(inputs.peers ?? []), ...reached.filter((id) => !inputs.upstream.includes(id))];
  }

  /** The ids of the apps and gates that it rests on directly. */
  dependenciesOf(inputs: Inputs, side: Side = 'own'): string[] {
    return [...inputs.upstream, ...this.othersOf(inputs, side)];
  }

  private withDependencies(ids: string[]): Set<string> {
    const all = new Set(ids);
    for (const id of all) for (const next of this.dependenciesOf(this.source.inputsOf(id), 'dependents')) all.add(next);
    return all;
  }

  /** The inputs with all those upstream, near and far. */
  closureOf(inputs: Inputs): Set<Inputs> {
    return new Set([inputs, ...[...this.withDependencies(this.dependenciesOf(inputs))].map(this.source.inputsOf)]);
  }

  fingerprint(inputs: Inputs, given: Side = 'own'): Promise<Fingerprint> {
    const side = this.isApp(inputs) ? given : 'own';
    return getOrMake(this.fingerprints[side], inputs, () => this.compute(inputs, side));
  }

  private direct(inputs: Inputs, side: Side): Promise<DirectInputs> {
    return getOrMake(this.directs[side], inputs, () => directInputs(this, inputs, side));
  }

  /** Without those that it depends on, so that apps which reach each other can still be fingerprinted. */
  shallowFingerprint(inputs: Inputs): Promise<Fingerprint> {
    return getOrMake(this.shallow, inputs, async () =>
      fingerprintOf(await this.direct(inputs, 'dependents'), new Map()),
    );
  }

  private async compute(inputs: Inputs, side: Side): Promise<Fingerprint> {
    const { inputsOf } = this.source;
    // Awaited first, so that a long chain of dependencies unwinds through the task queue and not the call stack.
    await this.scan();
    const upstream = new Map<string, Fingerprint>();
    const direct = this.direct(inputs, side);
    for (const id of this.withDependencies(this.othersOf(inputs, side))) {
      if (id !== inputs.scanned) upstream.set(id, await this.shallowFingerprint(inputsOf(id)));
    }
    for (const id of inputs.upstream) upstream.set(id, await this.fingerprint(inputsOf(id), 'dependents'));
    return fingerprintOf(await direct, upstream);
  }

  saveMemos(): void {
    for (const memo of [this.files, this.tools, this.slices, this.source.reaches, this.source.generated]) memo.save();
  }
}

function fingerprintOf(direct: DirectInputs, upstream: Map<string, Fingerprint>): Fingerprint {
  const others = [...upstream.values()];
  const parts = { ...direct.parts, upstream: Object.fromEntries([...upstream].map(([id, one]) => [id, one.id])) };
  const local = new Map([direct, ...others].flatMap((one) => one.local).map((input) => [input.name, input]));
  return {
    id: digestOf([SENTINEL_VERSION, parts]),
    ambient: digestOf([parts.ignored, parts.variables, parts.tools, parts.platform, others.map((one) => one.ambient)]),
    private: direct.isPrivate || others.some((other) => other.private),
    local: [...local.values()],
    parts,
  };
}
