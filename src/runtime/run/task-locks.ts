import type { Repo } from '../git/repo.js';
import { installName } from '../installed/install-record.js';
import { getOrMake } from '../model/get-or-make.js';
import type { CommandTask, InstallTask } from '../plan/task.js';
import { acquireLock, checkoutLock, type Lock, sharedLock, type Waiting } from './lock.js';
import { parentHolds } from './nesting.js';

export interface HeldLocks extends Lock {
  /** With those that a run above this one holds. */
  folders: string[];
}

/** The locks of one run. Tasks of one check share its lock, so they overlap each other but no other run's. */
export class TaskLocks {
  private readonly shared = new Map<string, { lock: Promise<Lock>; holders: number }>();

  constructor(private readonly repo: Repo) {}

  private async share(folder: string, waiting: Waiting): Promise<Lock> {
    const entry = getOrMake(this.shared, folder, () => ({ lock: acquireLock(folder, waiting), holders: 0 }));
    entry.holders++;
    const lock = await entry.lock;
    const release = (): void => {
      if (--entry.holders > 0) return;
      this.shared.delete(folder);
      lock.release();
    };
    return { waited: lock.waited, release };
  }

  async take(task: CommandTask | InstallTask, waiting: Waiting): Promise<HeldLocks> {
    const { repo } = this;
    const own = checkoutLock(repo, task.check.id);
    // Always in this order, so that two runs cannot each hold what the other waits for.
    const folders =
      task.kind === 'install'
        ? [own, ...task.installs.map((install) => checkoutLock(repo, installName(install))).sort()]
        : [...(task.lock ? [sharedLock(repo, task.lock)] : []), own];
    const held: Lock[] = [];
    for (const folder of folders.filter((one) => !parentHolds(one))) {
      held.push(await (folder === own ? this.share(folder, waiting) : acquireLock(folder, waiting)));
    }
    const release = (): void => {
      for (const lock of held) lock.release();
    };
    return { folders, waited: held.some((lock) => lock.waited), release };
  }
}
