import { UserError } from '../../model/user-error.js';
import { tryRead } from '../../state/disk.js';
import type { Harness } from './harnesses.js';

/** Time for steps to end after they are told to, and for the answer. */
const MARGIN_SECONDS = 10;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * The timeout of the entry in the harness's settings whose command holds `words`. Some of those files may have
 * comments, so this looks only at the text between the braces around that command.
 */
export function wiredSeconds(harness: Harness, roots: (string | undefined)[], words: string): number {
  const entry = roots
    .flatMap(
      (root) =>
        (root &&
          tryRead(`${root}/${harness.settings}`)
            ?.replace(/\$\{[^{}]*\}/g, '')
            .split(/[{}]/)) ??
        [],
    )
    .find((text) => text.includes('snuff') && text.includes(words));
  return (
    Number(/"timeout(?:Sec)?"\s*:\s*([\d.]+)/.exec(entry ?? '')?.[1]) / harness.perSecond || harness.defaultSeconds
  );
}

/** A harness throws away the answer of a hook that overruns, which lets the agent stop. So we stop ourselves first. */
export class Deadline {
  hasPassed = false;
  /** Stops the work in hand. */
  onPassing: (() => void) | undefined;
  readonly advice: string;
  private readonly lastCall: Promise<never>;

  constructor(seconds: number) {
    this.advice = `did not finish within the hook's timeout of ${seconds}s`;
    const margin = Math.min(MARGIN_SECONDS, seconds / 2);
    const at = (second: number, act: () => void) =>
      setTimeout(act, Math.min(Math.max(1, (second - process.uptime()) * 1000), LONGEST_TIMER_MS));
    at(seconds - margin, () => {
      this.hasPassed = true;
      this.onPassing?.();
    });
    this.lastCall = new Promise((_, reject) => at(seconds - margin / 2, () => reject(this.overrun())));
    this.lastCall.catch(() => {});
  }

  overrun(): UserError {
    return new UserError(`the checks ${this.advice}. Run them yourself; the hook skips what has passed`);
  }

  /** Rejects in time, even if the work does not stop when it is told to. */
  bound<T>(work: Promise<T>): Promise<T> {
    return Promise.race([work, this.lastCall]);
  }
}
