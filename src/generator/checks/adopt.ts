import { getOrMake } from '../../runtime/model/get-or-make.js';
import { isWithin, ROOT } from '../../runtime/model/paths.js';
import type { Adopting } from './adopting.js';
import { isAssertion, obstacleToAssertion } from './assertions.js';
import { type Call, checksIn, type Group, type Leaf, leavesOf } from './call.js';
import { type Cover, coverOf, coverOfTask } from './covering-steps.js';
import {
  type Adoption,
  DEPLOYS,
  type Fate,
  IS_A_VARIANT,
  NOT_AN_APP,
  NOT_IN_CI,
  type OwnCall,
  type PlannedGate,
} from './fate.js';
import { optionsFor } from './gate-command.js';
import { envOf } from './gate-for.js';
import { atRoot } from './gate-list.js';
import { GateMaker } from './gate-maker.js';
import { buildsForTests, obstacleToGate } from './gate-obstacles.js';
import type { FollowedEntry, Inventory } from './inventory.js';
import { type Job, jobKeyOf, jobsOf } from './job.js';
import type { Entry, Language, OwnCheck, TaskCall } from './own-check.js';
import { isOverruled } from './own-checks.js';
import { distinct, sumUpGroup, sumUpJob } from './sum-up.js';

/** Where a call is made. */
interface Origin {
  job: Job;
  entry: Entry;
  /** It is in a loop, a condition or a pipeline. */
  isPart?: boolean;
}

/** In these, each job installs packages or starts programs of its own for its tests. */
const SET_UP_BY_JOB: Language[] = ['python', 'ruby', 'php', 'elixir', 'jvm', 'dotnet'];

/** One tool in the legs of a matrix, or a runner in several jobs or tasks. One of a family is enough. */
function familyOf({ stepKey, trigger, cwd, tool, kind, language }: OwnCheck): string | undefined {
  if (kind === 'test' && SET_UP_BY_JOB.includes(language)) return JSON.stringify([cwd, tool]);
  const hasVariants = stepKey !== undefined || (trigger === 'task' && (kind === 'test' || kind === 'build'));
  return hasVariants ? JSON.stringify([stepKey, cwd, tool]) : undefined;
}

function canRunAlone(call: Call): boolean {
  const changesNothing = ({ check, meaning }: Leaf): boolean =>
    meaning.is !== 'setup' && !check?.obstacle && !(check?.rewrites && check.kind !== 'generate');
  return (
    !/\$[\w{]|\{files\}/.test(call.text) &&
    !('calls' in call && call.isListOnly) &&
    leavesOf(call).every(changesNothing)
  );
}

/** Decides, for each command that the repo runs, whether a step does its work, a gate is to, or nothing can. */
class Adopter {
  readonly gates: GateMaker;
  readonly ownCalls: OwnCall[] = [];
  private readonly covers: Map<OwnCheck, Cover | undefined>;
  /** For each family, the jobs in which it runs. */
  private readonly runningIn = new Map<string | undefined, Set<string>>();

  constructor(private readonly at: Adopting) {
    const { inventory } = at.map;
    this.covers = new Map(inventory.checks.map((check) => [check, coverOf(check, at)]));
    this.gates = new GateMaker(at, this.covers);
    this.noteRunning(inventory.checks.filter((check) => this.covers.get(check)));
  }

  private noteRunning(checks: OwnCheck[]): void {
    for (const check of checks) getOrMake(this.runningIn, familyOf(check), () => new Set()).add(jobKeyOf(check));
  }

  private isOpen(check: OwnCheck): boolean {
    return !this.covers.get(check)?.isWhole && !this.gates.gateOf(check);
  }

  private obstacleTo(leaf: Leaf, check: OwnCheck, { job }: Origin): string | undefined {
    const { map, setAside } = this.at;
    const owner = map.ownerOf(check.cwd) ?? ROOT;
    if (setAside.some((dir) => isWithin(check.cwd, dir) && isWithin(dir, owner))) return NOT_AN_APP;
    if (isOverruled(check, map.inventory)) return NOT_IN_CI;
    const family = familyOf(check);
    const jobs = family === undefined ? undefined : this.runningIn.get(family);
    const isVariant = jobs !== undefined && (!jobs.has(jobKeyOf(check)) || check.language === 'jvm');
    return (
      obstacleToGate(leaf, check, job, map.inventory.checks, (task) => !!coverOfTask(task, this.at)) ??
      (isVariant ? `${check.tool} ${IS_A_VARIANT}` : undefined)
    );
  }

  private asStep(call: Call, { step, apps }: Cover, { entry, isPart }: Origin): Fate {
    const { cwd, text } = call;
    if (!isPart && canRunAlone(call)) this.ownCalls.push({ step, apps, run: text, cwd, env: envOf(call) });
    return { source: entry.source, command: atRoot(cwd, text), becomes: 'step', step, apps };
  }

  private asGate({ cwd, text }: Call, { name, manual }: PlannedGate, { entry }: Origin): Fate {
    const found = { source: entry.source, command: atRoot(cwd, text), gate: name };
    const why = this.gates.list.added.find((gate) => gate.entry.name === name)?.why ?? 'its gate is manual';
    return manual ? { ...found, becomes: 'nothing', why } : { ...found, becomes: 'gate' };
  }

  private asUnchecked({ cwd, text }: Call, why: string, { entry }: Origin): Fate {
    return { source: entry.source, command: atRoot(cwd, text), becomes: 'nothing', why };
  }

  private asNewGate(call: Call, origin: Origin): Fate {
    const gate = this.gates.make(call, origin.job, origin.entry.source);
    if (!gate) return this.asUnchecked(call, 'snuff.yaml lists it under notChecked', origin);
    this.noteRunning(checksIn(call));
    return this.asGate(call, gate, origin);
  }

  private fatesOfLeaf(leaf: Leaf, origin: Origin): Fate[] {
    const { check, meaning } = leaf;
    const { obstacle: ofEntry, trigger } = origin.entry;
    // A hook that only its manager can run is a call of that manager.
    if (meaning.is === 'setup' && trigger === 'hook' && ofEntry) return [this.asUnchecked(leaf, ofEntry, origin)];
    if (!check) {
      const isListed = meaning.is === 'other' && !meaning.isChore;
      return isListed ? [this.asUnchecked(leaf, ofEntry ?? meaning.why, origin)] : [];
    }
    const [cover, gate] = [this.covers.get(check), this.gates.gateOf(check)];
    const steps = cover ? [this.asStep(leaf, cover, origin)] : [];
    if (gate) return [...steps, this.asGate(leaf, gate, origin)];
    if (cover?.isWhole) return steps;
    const obstacle =
      this.obstacleTo(leaf, check, origin) ??
      (origin.isPart ? 'it is part of a loop, a condition or a pipeline' : undefined) ??
      (check.words.some((word) => /\$[\w{]/.test(word)) ? 'only a run can tell its arguments' : undefined);
    return [...steps, obstacle ? this.asUnchecked(leaf, obstacle, origin) : this.asNewGate(leaf, origin)];
  }

  /** A task is a gate as it stands when all that it calls is safe, and it need not or cannot be taken apart. */
  private isFitForGate(group: Group, origin: Origin): boolean {
    if (origin.isPart || group.isListOnly || /\$[\w{]/.test(group.text)) return false;
    const checks = checksIn(group);
    // Only a direct call can be kept out of .venv.
    if (
      !group.isWhole &&
      checks.some((check) => check.language === 'python' && optionsFor(check, this.at.map.files).length > 0)
    )
      return false;
    const onlyCallsTasks = group.calls.length > 1 && group.calls.every((call) => 'task' in call);
    const isAllOpen = checks.length > 0 && checks.every((check) => this.isOpen(check) && !this.covers.get(check));
    const isOpenWhole = (call: Call): boolean =>
      'calls' in call && !!call.isWhole && checksIn(call).some((check) => this.isOpen(check));
    const isSafe = (leaf: Leaf): boolean =>
      leaf.check ? !this.obstacleTo(leaf, leaf.check, origin) : leaf.meaning.is === 'harmless' || buildsForTests(leaf);
    return (
      ((isAllOpen && !onlyCallsTasks) || [group, ...group.calls].some(isOpenWhole)) && leavesOf(group).every(isSafe)
    );
  }

  private fatesOfGroup(group: Group, origin: Origin): Fate[] {
    const checks = checksIn(group);
    const cover = group.task && coverOfTask(group.task, this.at);
    const addsOptions = / -/.test(group.text) && checks.some((check) => this.isOpen(check));
    if (cover && !addsOptions) {
      const gates = checks.flatMap((check) => this.gates.gateOf(check) ?? []);
      return [this.asStep(group, cover, origin), ...gates.map((gate) => this.asGate(group, gate, origin))];
    }
    if (this.isFitForGate(group, origin)) return [this.asNewGate(group, origin)];
    const inner = { ...origin, isPart: origin.isPart || group.isWhole };
    return sumUpGroup(
      group,
      group.calls.flatMap((call) => this.fatesOf(call, inner)),
      origin.entry,
    );
  }

  private fatesOfAssertion(call: Call, origin: Origin): Fate[] {
    const { entry, job } = origin;
    const cover = 'task' in call && call.task && coverOfTask(call.task, this.at);
    if (cover) return [this.asStep(call, cover, origin)];
    const isOnlyTask = entry.trigger === 'task' && this.at.map.inventory.checks.some(({ trigger }) => trigger === 'ci');
    const obstacle = entry.obstacle ?? (isOnlyTask ? NOT_IN_CI : obstacleToAssertion(call, job));
    return [obstacle ? this.asUnchecked(call, obstacle, origin) : this.asNewGate(call, origin)];
  }

  fatesOf(call: Call, origin: Origin): Fate[] {
    // Whatever it calls, a gate that the user or a stack has written for it runs it.
    const gate = this.gates.list.find({ run: call.text, cwd: call.cwd, env: envOf(call) }, true);
    if (!gate && !origin.isPart && isAssertion(call)) return this.fatesOfAssertion(call, origin);
    if (!gate) return 'calls' in call ? this.fatesOfGroup(call, origin) : this.fatesOfLeaf(call, origin);
    this.noteRunning(checksIn(call));
    this.gates.noteGate(call, origin.job, gate);
    return [this.asGate(call, gate, origin)];
  }
}

/** Without the tasks that a job, a hook or another task before them runs, and that are told of there. */
function withoutRepeats({ entries }: Inventory): FollowedEntry[] {
  const reached = new Set<string>();
  const keyOf = ({ runner, dir, name }: TaskCall): string => JSON.stringify([runner, dir, name]);
  return entries.filter(({ entry, calls }) => {
    const commands = calls.flatMap(leavesOf).map(({ command }) => command);
    const isRepeat = entry.trigger === 'task' && commands.every(({ via: [task] }) => task && reached.has(keyOf(task)));
    for (const { via, obstacle, mayFail } of commands) {
      if (!obstacle && !mayFail) for (const task of via) reached.add(keyOf(task));
    }
    return !isRepeat;
  });
}

export function adoptChecks(at: Adopting): Adoption {
  const adopter = new Adopter(at);
  const fatesOfJob = (job: Job): Fate[] =>
    sumUpJob(
      job.entries.flatMap(({ entry, calls }) => calls.flatMap((call) => adopter.fatesOf(call, { job, entry }))),
      job.entries.map(({ entry }) => entry),
      job.entries.some(({ calls }) => calls.flatMap(checksIn).length > 0),
    );
  const fates = distinct(jobsOf(withoutRepeats(at.map.inventory)).flatMap(fatesOfJob));
  // The list is there to tell a new check from a known one, so it leaves out what is no check of CI's.
  const notChecked = fates
    .flatMap((fate) => (fate.becomes === 'nothing' && !fate.gate ? fate : []))
    .filter(
      ({ command, why }) => !why.endsWith(DEPLOYS) && why !== NOT_IN_CI && !at.stored?.notChecked.includes(command),
    );
  const { gates, ownCalls } = adopter;
  return { fates, ownCalls, gates: gates.list.added, notChecked, needs: gates.needs };
}
