import { getOrMake } from '../model/get-or-make.js';

interface SchedulerOptions<T> {
  /** How many run at once. */
  jobs: number;
  /** Those of these that are waiting or running end first. They must not form a cycle. */
  waitsFor(task: T): T[];
  /** Whether two tasks must not run at the same time. */
  clash?(one: T, other: T): boolean;
  /** Of the tasks that are ready, the lowest starts first. */
  rank(task: T): number;
  /** It may add tasks, its own too. */
  perform(task: T): Promise<void>;
}

/** Runs tasks in the order of their edges, under one budget. A task that has ended may be added again. */
export class Scheduler<T> {
  private readonly waiting = new Set<T>();
  private readonly running = new Set<T>();
  /** The waiting tasks that may be ready, highest rank first. The others are parked on a task that holds them up. */
  private readonly queue: T[] = [];
  private readonly parked = new Map<T, T[]>();
  private isSorted = true;

  constructor(private readonly options: SchedulerOptions<T>) {}

  get isEmpty(): boolean {
    return this.waiting.size + this.running.size === 0;
  }

  has(task: T): boolean {
    return this.waiting.has(task) || this.running.has(task);
  }

  add(task: T): void {
    if (this.waiting.has(task)) return;
    this.waiting.add(task);
    this.enqueue(task);
  }

  private enqueue(task: T): void {
    this.queue.push(task);
    this.isSorted = false;
  }

  private takeReady(): T | undefined {
    const { rank, waitsFor, clash } = this.options;
    if (!this.isSorted) this.queue.sort((a, b) => rank(b) - rank(a));
    this.isSorted = true;
    for (let task = this.queue.pop(); task !== undefined; task = this.queue.pop()) {
      const holder =
        [...this.running].find((other) => other === task || clash?.(task, other)) ??
        waitsFor(task).findLast((other) => this.has(other));
      if (holder === undefined) return task;
      getOrMake(this.parked, holder, () => []).push(task);
    }
    return undefined;
  }

  /** Resolves when nothing is left. After an error it starts nothing more, and rejects once the rest have ended. */
  drain(): Promise<void> {
    const errors: unknown[] = [];
    return new Promise((resolve, reject) => {
      const run = async (task: T): Promise<void> => {
        this.waiting.delete(task);
        this.running.add(task);
        await this.options.perform(task).catch((error) => errors.push(error));
        this.running.delete(task);
        for (const other of this.parked.get(task) ?? []) this.enqueue(other);
        this.parked.delete(task);
        fill();
      };
      const fill = (): void => {
        while (errors.length === 0 && this.running.size < this.options.jobs) {
          const task = this.takeReady();
          if (task === undefined) break;
          run(task);
        }
        if (this.running.size > 0) return;
        if (errors.length > 0) reject(errors[0]);
        else resolve();
      };
      fill();
    });
  }
}
