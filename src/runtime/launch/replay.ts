import type { HeadStart } from '../git/head-start.js';
import { digestBytes, digestOf } from '../model/digest.js';
import { isTerminal, STDOUT } from '../report/terminal.js';
import { lstatOf, statOf } from '../state/disk.js';
import { readMemo, writeMemo } from '../state/memo.js';
import { settledBefore, stampOf } from '../state/stamp.js';
import type { Trace } from '../state/trace.js';

interface StoredAnswer {
  variables: string[];
  setting: string;
  status: string;
  /** As in a `Trace`, each with its stamp. */
  looks: [string, string][];
  output: string;
  until?: number;
}

/**
 * Gives a green answer again when nothing that went into it has changed: git's status, the environment, and every
 * file that was looked at. It decides nothing itself, and so cannot disagree with the code that it spares.
 */
export class Replay {
  private readonly name: string;

  constructor(
    private readonly stateDir: string,
    private readonly headStart: HeadStart,
    args: string[],
    /** What counts of stdin. */
    private readonly input?: unknown,
  ) {
    this.name = `answer-${digestOf(args)}`;
  }

  /** The names of all variables count, since some code asks which are set. */
  private settingOf(variables: string[]): string {
    const values = variables.map((name) => process.env[name]);
    const names = Object.keys(process.env).sort();
    return digestOf([this.input, process.cwd(), isTerminal(STDOUT), this.headStart.indexStamp, names, values]);
  }

  private currentStatus(): string | undefined {
    const status = this.headStart.status();
    return status && digestBytes([status]);
  }

  /** What to print, if the stored answer still holds. */
  recall(): string | undefined {
    const answer = readMemo<StoredAnswer>(this.stateDir, this.name);
    if (!answer || Date.now() > (answer.until ?? Infinity) || answer.setting !== this.settingOf(answer.variables))
      return undefined;
    const stands = ([look, stamp]: [string, string]): boolean =>
      stampOf((look[0] === 's' ? statOf : lstatOf)(look.slice(1))) === stamp;
    const holds = answer.looks.every(stands) && answer.status === this.currentStatus() && this.headStart.isCurrent();
    return holds ? answer.output : undefined;
  }

  keep({ looks, variables, output, repeatable, until }: Trace): void {
    const status = repeatable && this.currentStatus();
    if (!status || !this.headStart.isCurrent()) return;
    for (const path of repeatable) looks.delete(`s${path}`);
    if ([...looks.values()].some((stats) => stats && !settledBefore(stats, this.headStart.startedAt))) return;
    for (const path of repeatable) looks.set(`s${path}`, statOf(path));
    const stamps = [...looks].map(([look, stats]): [string, string] => [look, stampOf(stats)]);
    writeMemo(this.stateDir, this.name, {
      variables: [...variables],
      setting: this.settingOf([...variables]),
      status,
      looks: stamps,
      output,
      until,
    } satisfies StoredAnswer);
  }
}
