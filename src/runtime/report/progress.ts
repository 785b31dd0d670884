import type { Check, Command } from '../model/check.js';
import type { Outcome } from '../model/outcome.js';
import { seconds } from './matrix.js';
import { isTerminal, painterFor, printable, STDERR, STDOUT, write, writeLines } from './terminal.js';

export interface Progress {
  /** Another run holds a lock that the check needs. */
  waiting(check: Check): void;
  stepStarted(check: Check, step: Command): void;
  /** A step that was called off has no verdict. */
  stepEnded(check: Check, step: Command, ok: boolean | undefined): void;
  /** Its outputs came from the store. */
  restored(check: Check): void;
  ended(outcome: Outcome): void;
  close(): void;
}

export const silentProgress: Progress = {
  waiting() {},
  stepStarted() {},
  stepEnded() {},
  restored() {},
  ended() {},
  close() {},
};

const SPINNER = '/-\\|';
const FRAME_MS = 120;
const WAITING = 'waiting for another run';

function stepText({ steps, kind }: Check, step: Command): string {
  if (kind !== 'app') return '';
  const position = steps.findIndex(({ name }) => name === step.name) + 1;
  return steps.length > 1 && position > 0 ? `[${position}/${steps.length}] ${step.name}` : step.name;
}

/** Lines at the bottom of a terminal that are drawn again in place, one for each thing that is going on. */
class LiveLines {
  private readonly lines = new Map<string, string>();
  private drawn = 0;
  private frame = 0;
  private readonly timer = setInterval(() => this.draw([], 1), FRAME_MS).unref();

  /** `render` gives the lines of each frame, for a display that is not one line for each thing. */
  constructor(
    private readonly fd: number,
    private render?: (columns: number) => string[],
  ) {}

  /** `finished` lines go above the live ones, and stay. */
  draw(finished: string[] = [], frames = 0): void {
    this.frame += frames;
    const { columns, rows } = this.fd === STDERR ? process.stderr : process.stdout;
    const spinner = SPINNER[this.frame % SPINNER.length];
    const spun = [...this.lines.values()].map((line) => `${line.slice(0, (columns || 80) - 4)} ${spinner}`);
    const live = (this.render?.(columns || 80) ?? spun).slice(0, (rows || 24) - 1);
    const erase = this.drawn > 0 ? `\x1b[${this.drawn}A\r\x1b[J` : '';
    const text = [...finished, ...live];
    write(this.fd, erase + text.map((line) => `${line}\n`).join(''));
    this.drawn = live.length;
  }

  set(key: string, line: string | undefined, finished: string[] = []): void {
    if (line !== undefined) this.lines.set(key, line);
    else if (!this.lines.delete(key) && finished.length === 0) return;
    this.draw(finished);
  }

  close(): void {
    clearInterval(this.timer);
    this.lines.clear();
    this.render = undefined;
    this.draw();
  }
}

/** Steps of one check may run side by side. */
function lineKey(check: Check, step: Command): string {
  return `${check.id} ${step.name}`;
}

export function liveLines(fd: number, render?: (columns: number) => string[]): LiveLines | undefined {
  return isTerminal(fd) && process.env.TERM !== 'dumb' ? new LiveLines(fd, render) : undefined;
}

/** For an app's own script: each step gets a line that stays. `label` is the script, such as `bin/ci`. */
export function stepProgress(label: string, appId: string): Progress {
  const live = liveLines(STDOUT);
  const paint = painterFor(STDOUT);
  const line = (check: Check, text: string): string =>
    printable(`${label}: ${text}${check.id === appId ? '' : ` ${check.id}`}`);
  return {
    waiting: (check) => (live ? live.set(check.id, line(check, WAITING)) : writeLines(STDERR, [line(check, WAITING)])),
    stepStarted(check, step) {
      live?.set(check.id, undefined);
      live?.set(lineKey(check, step), line(check, stepText(check, step)));
    },
    stepEnded(check, step, ok) {
      const mark = ok ? paint('green', '✓') : paint('red', '✗');
      const finished = ok === undefined ? [] : [`${line(check, stepText(check, step))} ${mark}`];
      if (live) live.set(lineKey(check, step), undefined, finished);
      else writeLines(STDOUT, finished);
    },
    restored() {},
    ended: ({ check }) => live?.set(check.id, undefined),
    close: () => live?.close(),
  };
}

/** For a run of many checks. A terminal shows one line for each that is running; a pipe gets lines on stderr. */
export function checkProgress(): Progress {
  const live = liveLines(STDOUT);
  const show = (key: string, check: Check, text: string): void => {
    const line = printable(text ? `${check.id}: ${text}` : `▶ ${check.id}`);
    if (live) live.set(key, line);
    else writeLines(STDERR, [line]);
  };
  return {
    waiting: (check) => show(check.id, check, WAITING),
    stepStarted(check, step) {
      live?.set(check.id, undefined);
      show(lineKey(check, step), check, stepText(check, step));
    },
    stepEnded: (check, step) => live?.set(lineKey(check, step), undefined),
    restored({ id }) {
      const lines = [printable(`${id}: outputs restored`)];
      if (live) live.draw(lines);
      else writeLines(STDERR, lines);
    },
    ended(outcome) {
      const { check } = outcome;
      if (live) live.set(check.id, undefined);
      else if (outcome.status !== 'skip' && check.kind !== 'app') {
        const symbol = outcome.status === 'pass' ? '✓' : check.allowFail ? '⚠' : '✗';
        writeLines(STDERR, [printable(`${symbol} ${check.id} (${seconds(outcome.durationMs)})`)]);
      }
    },
    close: () => live?.close(),
  };
}
