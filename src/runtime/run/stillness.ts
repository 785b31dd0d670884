/** What moved among a task's inputs while it ran. */
export interface Movement {
  /** The files that were written, added or removed. */
  written: string[];
  /** Those of them that now hold other content. */
  changed: string[];
  /** The task's fingerprint, or an output that it reads, is no longer what it started with. */
  isOutdated: boolean;
}

/**
 * A result counts only for inputs that stood still while the task ran. This decides what follows when they did not.
 * `previous` is what moved during the attempt just before.
 */
export function judgeMovement(movement: Movement, previous?: Movement): 'still' | 'again' | 'unstable' {
  if (movement.isOutdated) {
    const changedBefore = new Set(previous?.changed);
    return movement.changed.some((path) => changedBefore.has(path)) ? 'unstable' : 'again';
  }
  // Once, a file may have been edited and put back. Twice running, the task itself writes the same bytes there.
  const writtenBefore = new Set(previous?.written);
  return movement.written.every((path) => writtenBefore.has(path)) ? 'still' : 'again';
}
