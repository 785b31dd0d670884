import { isAbsolute, resolve } from 'node:path';
import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import type { Repo } from '../git/repo.js';
import type { WorkingTree } from '../git/working-tree.js';
import type { Inputs } from '../model/check.js';
import { digest, digestOf } from '../model/digest.js';
import { type Fingerprint, type FingerprintParts, SENTINEL_VERSION } from '../model/pass.js';
import { isWithin, nameOf } from '../model/paths.js';
import { inReach } from '../model/scope.js';
import type { Scope } from '../model/snapshot.js';
import { FileDigests } from './file-digests.js';
import { Reaches } from './reach.js';
import { SCRIPT, ToolVersions } from './tool-versions.js';

/** The fingerprints of one content: a snapshot, with the checkout's ignored files, tools and variables. */
export class View {
  readonly reaches: Reaches;
  readonly files: FileDigests;
  private readonly tools: ToolVersions;
  private readonly fingerprints = new Map<Inputs, Promise<Fingerprint>>();

  constructor(
    private readonly repo: Repo,
    readonly tree: WorkingTree,
    readonly snapshot: LayeredSnapshot,
    private readonly inputsOf: (id: string) => Inputs,
  ) {
    this.reaches = new Reaches(repo.root, tree, snapshot);
    this.files = new FileDigests(repo.stateDir);
    this.tools = new ToolVersions(repo, this.files);
  }

  /** The scopes of the inputs themselves, without those upstream. */
  scopesOf(inputs: Inputs): Scope[] {
    return [...inputs.own, ...inputs.shared, ...this.reaches.of(inputs).linked];
  }

  upstreamOf(inputs: Inputs): Inputs[] {
    return inputs.upstream.map(this.inputsOf);
  }

  /** The inputs with all those upstream, near and far. */
  closureOf(inputs: Inputs): Set<Inputs> {
    const closure = new Set([inputs]);
    for (const one of closure) for (const upstream of this.upstreamOf(one)) closure.add(upstream);
    return closure;
  }

  fingerprint(inputs: Inputs): Promise<Fingerprint> {
    if (!this.fingerprints.has(inputs)) this.fingerprints.set(inputs, this.compute(inputs));
    return this.fingerprints.get(inputs) as Promise<Fingerprint>;
  }

  private async compute(inputs: Inputs): Promise<Fingerprint> {
    const { linked, unseen } = this.reaches.of(inputs);
    const digestScopes = (scopes: Scope[]): string => digestOf(scopes.map((scope) => this.snapshot.digest(scope)));
    const parts: FingerprintParts = {
      files: digestScopes(inputs.own),
      shared: digestScopes([...inputs.shared, ...linked]),
      settings: inputs.settings,
      upstream: {},
      ignored: {},
      variables: {},
      tools: {},
      platform: `${process.platform} ${process.arch}`,
    };
    for (const path of unseen.sort()) {
      const content = this.files.of(resolve(this.repo.root, path));
      if (content) parts.ignored[isAbsolute(path) ? nameOf(path) : path] = content;
    }
    for (const name of inputs.variables) {
      const value = process.env[name];
      if (value !== undefined) parts.variables[name] = digest(`${name}=${value}`);
    }
    const isPrivate = Object.keys({ ...parts.ignored, ...parts.variables }).length > 0;
    // Steps that could not see part of their files vouch for less than those in a full checkout.
    for (const gap of this.tree.absent) {
      if (inputs.own.some((scope) => inReach(scope, gap) || isWithin(scope.path, gap))) parts.ignored[gap] = 'absent';
    }
    // Awaited first, so that a long chain of dependencies unwinds through the task queue and not the call stack.
    const versions = await Promise.all(inputs.tools.map((tool) => this.tools.of(tool, inputs.dir)));
    for (const [index, tool] of inputs.tools.entries()) parts.tools[tool.name] = versions[index] as string;
    const upstream = await Promise.all(this.upstreamOf(inputs).map((other) => this.fingerprint(other)));
    for (const [index, id] of inputs.upstream.entries()) parts.upstream[id] = upstream[index]?.id as string;
    return {
      id: digestOf([SENTINEL_VERSION, parts]),
      ambient: digestOf([parts.ignored, parts.variables, parts.tools, parts.platform, ambientOf(upstream)]),
      private: isPrivate || versions.some((text) => text.startsWith(SCRIPT)) || upstream.some((other) => other.private),
      parts,
    };
  }

  saveMemos(): void {
    this.files.save();
    this.tools.save();
  }
}

function ambientOf(fingerprints: Fingerprint[]): string[] {
  return fingerprints.map((fingerprint) => fingerprint.ambient);
}
