import { constants } from 'node:os';
import type { Workspace } from '../../fingerprint/workspace.js';
import type { RecordedRun } from '../../history/record-run.js';
import { digestOf } from '../../model/digest.js';
import { ROOT } from '../../model/paths.js';
import { UserError } from '../../model/user-error.js';
import { refuseConflicts } from '../../pipeline/conflicts.js';
import { type PipelineOptions, runPlan } from '../../pipeline/run-plan.js';
import type { Plan } from '../../plan/plan.js';
import type { Loosening } from '../../policy/loosened/loosening.js';
import { silentProgress } from '../../report/progress.js';
import { tryRead } from '../../state/disk.js';
import { endTrace } from '../../state/trace.js';
import { tryWriteWhole } from '../../state/write-whole.js';
import type { Agent } from './agents.js';
import type { BlockMemory, Finding } from './block-rule.js';
import type { Deadline } from './deadline.js';
import { objectOf } from './payload.js';
import { sessionOf } from './payload-fields.js';
import type { Caller, TurnNote } from './turn-note.js';
import type { TurnWork } from './turn-work.js';

/** A harness that runs its hooks one after the other starts the second within this time. */
const TWIN_WINDOW_MS = 10_000;

/** One call of a hook. */
export interface Call extends Caller {
  deadline: Deadline;
}

interface SharedResult {
  key: string;
  at: number;
  session: string;
  agents: Agent[];
  finding?: Finding;
}

export function startedAt(): number {
  return Date.now() - process.uptime() * 1000;
}

export function contentOf({ tree }: Workspace): string | undefined {
  return tree.disk.digest({ path: ROOT });
}

/** The work of one hook on one checkout. */
export class Turn {
  /** For the person, when the turn is green. */
  readonly notes: string[] = [];
  /** Absent when no hook noted the turn's start. */
  work?: TurnWork;
  /** It has changed nothing. */
  isIdle = false;
  loosened: Loosening[] = [];
  private hasRun = false;

  constructor(
    readonly workspace: Workspace,
    readonly call: Call,
    /** Set when this hook's last answer in this session was red. */
    readonly lastRed?: BlockMemory,
    readonly note?: TurnNote,
  ) {}

  /** Runs a plan in silence. At the deadline, what is running is interrupted and the rest is left. */
  async run(plan: Plan, options: Omit<PipelineOptions, 'progress'> = {}): Promise<RecordedRun> {
    const { deadline } = this.call;
    await refuseConflicts(this.workspace, plan);
    const run = await runPlan(this.workspace, plan, {
      ...options,
      progress: silentProgress,
      onStart: (supervisor) => {
        if (deadline.hasPassed) throw deadline.overrun();
        this.hasRun = true;
        deadline.onPassing = () => supervisor.interrupt('SIGTERM');
      },
    });
    const signal = run.interruptedBy;
    if (signal && !deadline.hasPassed) throw new UserError('interrupted', 128 + constants.signals[signal]);
    return run;
  }

  /**
   * Cursor and Copilot run Claude's hook beside their own, at once or in turn. The second takes the first one's
   * finding, since sentinels spare it neither a failure nor a gate with no `paths:`. `terms` is all that decides it
   * beside the files.
   */
  async once(terms: unknown, check: () => Promise<Finding | undefined>): Promise<Finding | undefined> {
    const { workspace, call } = this;
    const file = `${workspace.repo.stateDir}/memo/turn`;
    const { agent } = call;
    const session = sessionOf(call.payload);
    const keyNow = (): string => digestOf([BUILD_ID, terms, workspace.tree.commit, contentOf(workspace)]);
    const last = objectOf(tryRead(file)) as SharedResult | undefined;
    // Excerpts are as private as the logs.
    const share = (result: SharedResult): unknown => tryWriteWhole(file, JSON.stringify(result), 0o600);
    if (last?.key === keyNow()) {
      const agents = [...last.agents, agent];
      const isPair = last.session === session && /^claude,(cursor|copilot)$/.test(`${agents.sort()}`);
      if (startedAt() < last.at + (isPair ? TWIN_WINDOW_MS : 0)) {
        endTrace();
        share({ ...last, agents });
        return last.finding;
      }
    }
    const finding = await check();
    if (this.hasRun) {
      await workspace.refresh();
      // Outside git nothing tells that the files are still the same.
      const key = workspace.repo.gitDir ? keyNow() : '';
      share({ key, at: Date.now(), session, agents: [agent], finding });
    }
    return finding;
  }
}
