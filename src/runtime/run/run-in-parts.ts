import type { View } from '../fingerprint/view.js';
import type { Repo } from '../git/repo.js';
import { type Command, fitsCommandLine } from '../model/check.js';
import { digestOf } from '../model/digest.js';
import { relativeTo } from '../model/paths.js';
import type { App } from '../model/project.js';
import type { Traits } from '../model/traits.js';
import { Facts } from '../parts/facts.js';
import { addSpared, type Observation } from '../parts/observation.js';
import type { NearPass } from '../parts/passes.js';
import { type Ended, StepParts } from '../parts/step-parts.js';
import { PartsStore } from '../parts/store.js';
import { Surroundings } from '../parts/surroundings.js';
import type { CommandTask } from '../plan/task.js';
import { observe } from './observe.js';
import type { TaskResult } from './run-command.js';
import type { RunState } from './run-state.js';

type Start = (command: Command, measures?: boolean) => Promise<TaskResult>;
type Measured = Pick<TaskResult, 'coverage' | 'measured'>;

/** Runs only those parts of a step that have no pass, and learns from what they read. */
export class PartialRun {
  private ended: Ended | undefined;
  /** One for each start of a suite. */
  private readonly observations: Observation[] = [];
  ranEveryPart = false;

  private constructor(
    private readonly task: CommandTask & { app: App; traits: Traits },
    private readonly repo: Repo,
    private readonly key: string,
    private readonly parts: StepParts,
  ) {}

  /** Undefined for a task that has no parts, and whose reads are neither seen nor known. */
  static async open(run: RunState, task: CommandTask, view: View, key: string): Promise<PartialRun | undefined> {
    const { app, traits } = task;
    if (!app || !traits || task.cache === 'off') return undefined;
    if (!traits.parts && !traits.isObserved && !traits.neverReads) return undefined;
    const surroundings = new Surroundings(run.workspace, view, app);
    // A lifecycle script may generate code inside an install, where no read is followed.
    const scripts = app.installs.flatMap((install) => (install.scripts ? run.lifecycleOf(install).key() : []));
    const settings = digestOf(await Promise.all([surroundings.key(), ...scripts]));
    const facts = new Facts(surroundings, await view.fingerprint(app.inputs));
    const store = new PartsStore(view.repo, `${app.id}\0${task.name}`, settings);
    const parts = new StepParts(traits, surroundings, facts, store);
    await parts.carryOver();
    return new PartialRun({ ...task, app, traits }, view.repo, key, parts);
  }

  /** Once the whole suite has run, what each test loads is known better than any guess from the paths. */
  private get paths(): string[] | undefined {
    const { paths, traits, cache } = this.task;
    const isKnown = traits.parts !== 'files' && this.parts.passes.runs.some(({ step }) => step?.parts.length);
    return cache === 'use' && isKnown ? undefined : paths;
  }

  /** The sources whose coverage the bar will ask for. Undefined for a step that measures nothing for it. */
  private get sources(): string[] | undefined {
    const { traits, wanted } = this.task;
    return traits.parts === 'tests' && traits.measuresCoverage ? (wanted?.sources() ?? []) : undefined;
  }

  private dueFiles(): string[] {
    return this.parts.filesIn(this.task.paths).filter((path) => !this.parts.passes.holders.has(path));
  }

  /** The coverage that the passes give. Undefined when they lack that of a source. */
  private storedCoverage(): Measured | undefined {
    const { sources } = this;
    if (!sources) return {};
    const { coverage, measured } = this.parts.passes.coverage();
    return sources.every((source) => measured.has(source)) ? { coverage, measured: [...measured] } : undefined;
  }

  /** Set when nothing that the step reads has changed since it passed under the cache key `key`. */
  reusable(): (Measured & { key?: string }) | undefined {
    const { cache, traits, app } = this.task;
    if (cache !== 'use') return undefined;
    if (traits.parts === 'files') return this.dueFiles().length === 0 && !this.task.outputs ? {} : undefined;
    const { step } = this.parts.passes;
    const isMeasuredWhole = traits.measuresCoverage && app.coverage !== 'off' && !this.sources;
    const coverage = step && !isMeasuredWhole && this.storedCoverage();
    return coverage ? { ...coverage, key: step.key } : undefined;
  }

  private limitedTo(command: Command, paths: string[] | undefined, env: Command['env']): Command {
    const args = paths?.map((path) => `./${relativeTo(this.task.app.dir, path)}`) ?? [];
    return { ...command, env: { ...command.env, ...env }, argv: [command.argv[0] as string, ...args] };
  }

  private filesToGive(): string[] | undefined {
    const { paths, cache, traits } = this.task;
    if (traits.parts !== 'files' || cache !== 'use') return paths;
    const due = this.dueFiles();
    return due.length < this.parts.filesIn(paths).length && fitsCommandLine(due) ? due : paths;
  }

  private async runSuite(command: Command, start: Start, isSecondTurn = false): Promise<TaskResult> {
    const { parts, paths, sources, key, task } = this;
    const [leftOut = [], near = new Map<string, NearPass>()] =
      task.cache === 'use' && !paths ? parts.toLeaveOut(sources ?? []) : [];
    if (isSecondTurn) near.clear();
    const offers = [...near].flatMap(([part, { edited }]) => edited.map((usage) => `${part}\t${usage}`));
    const measures = sources && sources.length > 0;
    const startPart = (env: Command['env']) => start(this.limitedTo(command, paths, env), measures);
    const [result, observation] = await observe(this.repo, task, startPart, [...leftOut, ...offers]);
    // One runner speaks for no other, which may never have got to a file.
    if (task.traits.hasSeveralRunners) Object.assign(observation, { passed: new Set(), namesTests: false });
    const note = noteOf(observation, new Set([...leftOut, ...observation.spared]), task.traits);
    addSpared(observation, near);
    const hasPassed = result.status === 'pass';
    const measured: Ended['measured'] = measures ? [sources, result.coverage ?? {}] : undefined;
    parts.take({ observation, hasPassed, paths, key, measured });
    this.observations.push(observation);
    this.ranEveryPart = !note && !paths;
    if (result.status !== 'pass') return result;
    if (!note) return sources && !measures ? { ...result, ...this.storedCoverage() } : result;
    const coverage = this.storedCoverage();
    if (coverage) return { ...result, note, ...coverage };
    // A test that ran has begun to load a source that others load too.
    if (isSecondTurn) parts.passes.holders.clear();
    return this.runSuite(command, start, true);
  }

  async run(command: Command, start: Start): Promise<TaskResult> {
    const { repo, task, key } = this;
    if (task.traits.parts && task.traits.parts !== 'files') return this.runSuite(command, start);
    const paths = this.filesToGive();
    const [result, observation] = await observe(repo, task, (env) => start(this.limitedTo(command, paths, env)));
    this.ended = { observation, hasPassed: result.status === 'pass', paths, key };
    return result;
  }

  /** Whether the tests that ran left their own app's outputs alone, as those are now. */
  isApartFromOutputs(): boolean {
    return this.observations.every((observation) => this.parts.isApartFromOutputs(observation));
  }

  /** Whether every test file has a pass, by a new look at what each one read. */
  coversSuite(): boolean {
    return this.parts.lookAgain().step !== undefined;
  }

  /** For a run whose inputs stood still. `outputs` are the folders that it made. */
  save({ judged }: TaskResult, outputs?: string[]): void {
    // A step that asks which files have changed says nothing about the others.
    if (judged) return;
    if (this.ended) this.parts.take({ ...this.ended, outputs });
    this.parts.save();
  }
}

/** Undefined when every part ran. */
function noteOf({ found, ran }: Observation, leftOut: Set<string>, { parts }: Traits): string | undefined {
  const count = [...found].filter((part) => ran.has(part) || !leftOut.has(part)).length;
  const unit = parts === 'tests' ? 'test file' : 'package';
  return count < found.size ? `${count} of ${found.size} ${unit}${found.size === 1 ? '' : 's'}` : undefined;
}
