/** What moved while one step ran. */
export interface Movement {
  paths: string[];
  /** False when the files were written but hold the same bytes. */
  changedContent: boolean;
}

const MOST_REPEATS_OF_A_STEP = 3;

/** A step vouches only for inputs that stood still while it ran. This decides what follows when they did not. */
export class Stillness {
  private history: Movement[][] = [];

  after(step: number, movement: Movement): 'go-on' | 'start-again' | 'unstable' {
    if (movement.paths.length === 0 && !movement.changedContent) return 'go-on';
    const earlier = this.history[step] ?? [];
    const writtenLastTime = new Set(earlier.at(-1)?.paths);
    if (!movement.changedContent && movement.paths.every((path) => writtenLastTime.has(path))) return 'go-on';
    const changesAgain = movement.changedContent && earlier.some((one) => one.changedContent);
    if (changesAgain || earlier.length >= MOST_REPEATS_OF_A_STEP) return 'unstable';
    this.history[step] = [...earlier, movement];
    // New content may rightly give the steps before this one, such as the formatter, something to change.
    if (movement.changedContent) {
      this.history = this.history.map((moves, index) =>
        index < step ? moves.slice(-1).map((one) => ({ ...one, changedContent: false })) : moves,
      );
    }
    return 'start-again';
  }
}
