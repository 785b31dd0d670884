import type { Check } from '../model/check.js';
import { isRed, type Outcome, skipped } from '../model/outcome.js';

export interface Job {
  check: Check;
  /** Known without running anything. */
  settled?: Outcome;
  perform(): Promise<Outcome>;
}

export interface ScheduleOptions {
  jobs: number;
  /** When true, nothing more is started. */
  stops(): boolean;
  /** Results from before, for needs that are not among the jobs. */
  known(id: string): Outcome | undefined;
  onOutcome(outcome: Outcome): void;
}

function blocks(outcome: Outcome | undefined): boolean {
  if (outcome?.status === 'skip') return outcome.reason.kind === 'needs' || outcome.reason.kind === 'stopped';
  return outcome !== undefined && isRed(outcome);
}

/** Runs each job after its `needs` and `after`, at most `jobs` at a time. The jobs must not form a cycle. */
export async function schedule(jobs: Job[], options: ScheduleOptions): Promise<void> {
  const ended = new Map<string, Promise<void>>();
  const waiting: (() => void)[] = [];
  let free = options.jobs;
  const crashes: unknown[] = [];

  const decide = async ({ check, perform }: Job): Promise<Outcome> => {
    const blocker = check.needs.find((id) => blocks(options.known(id)));
    if (blocker) return skipped(check, { kind: 'needs', check: blocker });
    return options.stops() || crashes.length > 0 ? skipped(check, { kind: 'stopped' }) : perform();
  };
  const run = async (job: Job): Promise<void> => {
    // Lets every job be entered in `ended` before any is looked up.
    await undefined;
    await Promise.all([...job.check.needs, ...job.check.after].map((id) => ended.get(id)));
    if (job.settled) return options.onOutcome(job.settled);
    if (free-- <= 0) await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      options.onOutcome(await decide(job));
    } catch (error) {
      crashes.push(error);
    }
    free++;
    waiting.shift()?.();
  };
  for (const job of jobs) ended.set(job.check.id, run(job));
  await Promise.all(ended.values());
  if (crashes.length > 0) throw crashes[0];
}
