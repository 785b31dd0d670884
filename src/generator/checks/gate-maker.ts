import { nameOf, ROOT, relativeTo } from '../../runtime/model/paths.js';
import { outputsOf } from '../../runtime/stacks/javascript-outputs.js';
import { CODE } from '../../runtime/stacks/javascript-tests.js';
import { workspaceOf } from '../../runtime/stacks/javascript-workspace.js';
import type { StackGate } from '../stacks/detector.js';
import type { Adopting } from './adopting.js';
import { type Call, checksIn } from './call.js';
import type { Cover } from './covering-steps.js';
import type { PlannedGate } from './fate.js';
import { envOf, filesOf, gateFor } from './gate-for.js';
import { atRoot, GateList } from './gate-list.js';
import type { Job } from './job.js';
import type { OwnCheck } from './own-check.js';
import { scriptsIn } from './tasks/package-scripts.js';

/** Options that change how a result is shown, and not the result. */
const FOR_SHOW =
  /^(?:-[vq]+|--(?:verbose|quiet|silent|colou?r|cache|locked|run|watch=false|cov|reporter|output-format|show-diff)\S*|\.)$/;

function identityOf(check: OwnCheck): string {
  const { cwd, tool, args, files, via } = check;
  // Where we cannot tell its arguments, only the task that gives them says which check it is.
  const giver = args.some((arg) => arg.includes('$')) && via;
  return JSON.stringify([cwd, tool, args.filter((arg) => !FOR_SHOW.test(arg)), files, envOf(check), giver]);
}

/** The members of a workspace, where one that others use has no build of its own and its entry file has to be built. */
function membersWaitingFor(root: string, { apps, map }: Adopting): string[] {
  const members = apps.map(({ dir }) => dir).filter((dir) => workspaceOf(dir, map.files).dir === root);
  const isBuiltFromRoot = (dir: string): boolean =>
    map.dependentsOf(dir).length > 0 &&
    !('build' in scriptsIn(dir, map.files)) &&
    !!outputsOf(dir, map.files)?.published.some(
      (path) => CODE.test(path) && !map.filesOf(dir).includes(relativeTo(dir, path)),
    );
  return members.some(isBuiltFromRoot) ? members : [];
}

/** Makes the gates for what no step does, beside those that the stacks ask for, and knows which gate runs which check. */
export class GateMaker {
  readonly list: GateList;
  /** By app: the new gates that make what its steps read. */
  readonly needs = new Map<string, string[]>();
  private readonly ofStacks = new Map<StackGate, PlannedGate | undefined>();
  private readonly byIdentity = new Map<string, PlannedGate>();

  constructor(
    private readonly at: Adopting,
    private readonly covers: Map<OwnCheck, Cover | undefined>,
  ) {
    this.list = new GateList(
      at.stored?.gates ?? [],
      at.apps.map(({ dir }) => dir),
    );
    // Such a gate names the members, and one that lacks a new member only checks its files again.
    const stored = (name: string): PlannedGate | undefined => at.stored?.gates.find((gate) => gate.name === name);
    const byName = new Map<string, PlannedGate | undefined>();
    for (const { dir, isNew, setups } of at.apps) {
      for (const { gates = [], manualGates = [] } of setups.values()) {
        for (const gate of gates) {
          const { entry, why } = gate;
          if (!byName.has(entry.name)) byName.set(entry.name, stored(entry.name) ?? this.findOrAdd(entry, why));
          this.ofStacks.set(gate, byName.get(entry.name));
        }
        for (const { name, run, why } of isNew ? manualGates : []) {
          const place = dir === ROOT ? { name, run } : { name: `${nameOf(dir)}-${name}`, run, cwd: dir };
          this.list.add({ ...place, manual: true }, why);
        }
      }
    }
  }

  /** Undefined when the manifest lists its command under `notChecked:`. */
  private findOrAdd(gate: PlannedGate, why: string): PlannedGate | undefined {
    const isDeclined = this.at.stored?.notChecked.includes(atRoot(gate.cwd, gate.run));
    return this.list.find(gate) ?? (isDeclined ? undefined : this.list.add(gate, why));
  }

  gateOf(check: OwnCheck): PlannedGate | undefined {
    return this.byIdentity.get(identityOf(check)) ?? [...this.ofStacks].find(([gate]) => gate.standsFor(check))?.[1];
  }

  /** The apps whose steps the job runs after a call that generates code, or that builds a workspace from its root. */
  private readersOf(call: Call, job: Job): string[] {
    const buildsMembers = 'task' in call && call.task?.name === 'build' && this.at.map.ownerOf(call.cwd) === undefined;
    const generates = checksIn(call).every(({ kind }) => kind === 'generate') && !job.forbidsRewrites(call);
    const members = buildsMembers ? membersWaitingFor(call.cwd, this.at) : [];
    const later = generates || buildsMembers ? job.after(call) : [];
    return [...new Set([...members, ...later.flatMap(({ check }) => (check && this.covers.get(check)?.apps) ?? [])])];
  }

  make(call: Call, job: Job, source: string): PlannedGate | undefined {
    const checks = checksIn(call);
    const files = filesOf(call);
    const readers = this.readersOf(call, job);
    const { entry, missing } = gateFor(call, this.at, readers.length > 0);
    const leftToSteps = checks.flatMap((check) => this.covers.get(check)?.apps ?? []).filter((dir) => dir !== ROOT);
    const needs = [...(entry.needs ?? []), ...job.producers];
    const planned: PlannedGate = {
      ...entry,
      ...(files && { paths: [...files, ...leftToSteps.map((dir) => `!${dir}/`)] }),
      ...(needs.length > 0 && { needs }),
      ...(!files && checks.some(({ rewrites }) => rewrites) && job.forbidsRewrites(call) && { readOnly: true }),
      ...(missing && { manual: true }),
    };
    const isNew = !this.list.find(planned);
    const gate = this.findOrAdd(planned, missing ? `${missing} is not installed` : `from ${source}`);
    if (!gate) return undefined;
    this.noteGate(call, job, gate);
    for (const dir of isNew && !gate.manual ? readers : [])
      this.needs.set(dir, [...(this.needs.get(dir) ?? []), gate.name]);
    return gate;
  }

  noteGate(call: Call, job: Job, gate: PlannedGate): void {
    const checks = checksIn(call);
    for (const check of checks) this.byIdentity.set(identityOf(check), gate);
    const produces = ({ kind, language }: OwnCheck): boolean =>
      kind === 'generate' || (kind === 'build' && language === 'javascript');
    if (checks.some(produces) && !gate.readOnly && !gate.manual) job.producers.add(gate.name);
  }
}
