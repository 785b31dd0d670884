import { lookUp, readPass } from '../cache/store.js';
import { Tidied } from '../coverage/tidied.js';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Check, Inputs } from '../model/check.js';
import { type Outcome, skipped } from '../model/outcome.js';
import type { Pass } from '../model/pass.js';
import type { Scope } from '../model/snapshot.js';
import { Supervisor } from '../process/supervisor.js';
import type { Progress } from '../report/progress.js';
import { endTrace } from '../state/trace.js';
import { Watch } from './input-watch.js';
import { acquireLock, checkoutLock, type Lock, sharedLock } from './lock.js';
import { Log, logPath } from './log.js';
import { parentHolds, refuseReentry } from './nesting.js';
import { type Performed, Session } from './session.js';
import { type Footing, follow, type Pending, storeResult, vouch } from './vouch.js';

/**
 * `use` skips a check whose content has passed. `force` runs it anyway. `once` also never repeats it, and stores its
 * result only if its inputs stood still.
 */
export type SentinelUse = 'use' | 'force' | 'once';

export interface RunOptions {
  /** The name of the log, if it is not the check's. */
  logName?: string;
  progress?: Progress;
  /** Locks of this checkout to hold beside the check's own. */
  checkoutLocks?: string[];
  /** Asked once the locks are held; an answer stands in for running the steps. */
  unless?(waited: boolean): Promise<Performed | undefined> | Performed | undefined;
  /** Called after a pass, before the locks are released. */
  onPass?(): void;
}

function hasInputs(check: Check): check is Check & { inputs: Inputs } {
  return check.inputs !== undefined;
}

/** Runs checks for one command: locks, logs, processes and sentinels. */
export class Runner {
  readonly supervisor = new Supervisor();
  readonly watch: Watch;
  /** The fingerprint that each check's latest result is about. */
  readonly decidedFor = new Map<string, string>();
  readonly pending = new Map<string, Pending>();
  /** Results that came after a check's own, such as a build that failed when a dependent needed it. */
  readonly overruled = new Map<string, Outcome>();
  hasRunSteps = false;
  mayDefer = true;

  constructor(
    readonly workspace: Workspace,
    readonly progress: Progress,
  ) {
    endTrace();
    this.watch = new Watch(workspace);
  }

  /** Whether this run was started by a step of the same check. */
  isInside(check: Check): boolean {
    return parentHolds(checkoutLock(this.workspace.repo, check.id));
  }

  private readonly tidying = async <T>(scopes: Scope[], work: () => Promise<T>): Promise<T> => {
    const { watch, workspace } = this;
    await watch.look(scopes);
    const [{ clock }, before] = [watch, workspace.view.snapshot];
    const result = await work();
    await watch.look(scopes);
    const moved = watch.movedSince(scopes, clock);
    if (moved.length > 0) new Tidied(workspace.repo).note(moved, before, workspace.view.snapshot);
    return result;
  };

  private async locked(
    check: Check,
    options: RunOptions,
    perform: (session: Session) => Promise<Performed>,
  ): Promise<Performed> {
    const { supervisor } = this;
    const { progress = this.progress } = options;
    const { repo } = this.workspace;
    refuseReentry(check);
    // Always taken in this order, so two runs cannot each hold what the other waits for.
    const locks = [
      ...[check.id, ...(options.checkoutLocks ?? [])].map((name) => checkoutLock(repo, name)),
      ...check.locks.map((name) => sharedLock(repo, name)),
    ];
    const waiting = { onWait: () => progress.waiting(check), givesUp: () => supervisor.interruptedBy !== undefined };
    const held: Lock[] = [];
    let log: Log | undefined;
    try {
      for (const folder of locks) if (!parentHolds(folder)) held.push(await acquireLock(folder, waiting));
      if (supervisor.interruptedBy) return { outcome: skipped(check, { kind: 'stopped' }) };
      const instead = await options.unless?.(held.some((lock) => lock.waited));
      if (instead) return instead;
      this.hasRunSteps = true;
      log = new Log(logPath(repo.stateDir, `${options.logName ?? check.id}${this.isInside(check) ? ' nested' : ''}`));
      const performed = await perform(
        new Session(check, { repo, supervisor, progress, locks, log, tidying: this.tidying }),
      );
      if (performed.outcome.status === 'pass') options.onPass?.();
      return performed;
    } finally {
      log?.close();
      for (const lock of held) lock.release();
    }
  }

  /** Runs the steps once, with no sentinel. */
  run(check: Check, options: RunOptions = {}): Promise<Performed> {
    return this.locked(check, options, async (session) => session.conclude(await session.runAll()));
  }

  /** The stored pass for the check's present content, if there is one. */
  async peek({ id, inputs }: Check): Promise<Pass | undefined> {
    const { repo, view } = this.workspace;
    const verdict = inputs && lookUp(repo, id, (await view.fingerprint(inputs)).id);
    return verdict?.ok ? readPass(verdict) : undefined;
  }

  /** Takes that pass as the check's result. */
  async reuse(check: Check): Promise<Performed | undefined> {
    const pass = await this.peek(check);
    if (!pass) return undefined;
    this.decidedFor.set(check.id, pass.fingerprint.id);
    return { outcome: skipped(check, { kind: 'unchanged' }), coverage: pass.coverage };
  }

  /** Runs a check and stores the result for its content. One with no inputs just runs. */
  runWithSentinel(check: Check, use: SentinelUse, footing: Footing): Promise<Performed> {
    if (!hasInputs(check)) return this.run(check);
    const { workspace, watch, mayDefer } = this;
    const unless = async (waited: boolean): Promise<Performed | undefined> => {
      await follow(workspace, watch, check.inputs, waited);
      return use === 'use' ? this.reuse(check) : undefined;
    };
    return this.locked(check, { unless }, async (session) => {
      const repeats = use !== 'once';
      const { reason, fingerprint, pending, lacksBuild } = await vouch(workspace, watch, check, session, {
        repeats,
        mayDefer,
        ...footing,
      });
      if (repeats && reason?.kind !== 'unstable') this.decidedFor.set(check.id, fingerprint);
      if (pending) this.pending.set(check.id, pending);
      return { ...session.conclude(reason), lacksBuild };
    });
  }

  /** A step of these checks failed outside their own run. That too outranks a pass for this content. */
  async revoke(checks: Check[]): Promise<void> {
    if (this.supervisor.interruptedBy) return;
    for (const check of checks.filter(hasInputs)) {
      this.pending.delete(check.id);
      if (await this.peek(check)) await storeResult(this.workspace, this.workspace.view, check, false);
    }
  }
}
