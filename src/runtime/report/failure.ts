import type { FailReason, Outcome, Shortfall } from '../model/outcome.js';
import { shellQuote } from '../model/shell-quote.js';
import { excerptOf } from './excerpt.js';
import { wordOf } from './matrix.js';
import { type Paint, printable } from './terminal.js';
import { wayRound } from './way-round.js';

export type Failure = Extract<Outcome, { status: 'fail' }>;

const MOST_LISTED = 15;

interface FailureOptions {
  /** `--lines`; a gate's own `excerptLines` wins. */
  lines?: number;
}

function capped(lines: string[]): string[] {
  const rest = lines.length - MOST_LISTED;
  return (rest > 1 ? [...lines.slice(0, MOST_LISTED), `… and ${rest} more`] : lines).map(printable);
}

/** `3, 7-9`. */
function ranges(lines: number[]): string {
  const runs: [number, number][] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    if (last && line <= last[1] + 1) last[1] = line;
    else runs.push([line, line]);
  }
  return capped(runs.map(([from, to]) => (from === to ? `${from}` : `${from}-${to}`))).join(', ');
}

function shortfallLine({ path, percent, lines }: Shortfall): string {
  if (!percent) return `${path}: 0%, no test loads it${lines.length > 0 ? `; added lines: ${ranges(lines)}` : ''}`;
  const where = lines.length > 0 ? `uncovered lines: ${ranges(lines)}` : 'a function is never called';
  const branches = percent.branches < 100 ? `, ${percent.branches}% of branches and functions` : '';
  return `${path}: ${percent.lines}% of lines${branches}; ${where}`;
}

/** What went wrong, in one line. */
export function causeOf(reason: FailReason): string {
  switch (reason.kind) {
    case 'exit':
      return `${reason.step} exited ${reason.code}`;
    case 'signal':
      return `${reason.step} was killed by ${reason.signal}`;
    case 'interrupted':
      return `${reason.step} was interrupted by ${reason.signal}`;
    case 'timeout':
      return `${reason.step} timed out after ${reason.seconds}s; timeout: in snuff.yaml sets the limit`;
    case 'unstable':
      return `${reason.step} keeps changing these files. Make its output stable, or have git ignore them`;
    case 'rewrote':
      return `a step rewrote these files. ${reason.advice}`;
    case 'coverage': {
      const bar =
        typeof reason.bar === 'number'
          ? `coverage is under ${reason.bar}%`
          : `${reason.bar.replace('-', ' ')} are not covered`;
      return `${bar}. Add tests${wayRound('set untested: or coverage: in snuff.yaml')}`;
    }
    case 'untested':
      return 'a changed source has no test';
    case 'missing-tool':
      return `missing: ${reason.tools.join(', ')}. Install it, then run this again`;
    case 'missing-env':
      return `env missing: ${reason.names.join(', ')} — gitignored .env files don't follow git worktree add`;
    case 'setup':
      return reason.message;
  }
}

/** The lines under the cause: the step's excerpt, or the files at fault. */
export function detailOf({ check, reason, log }: Failure, options: FailureOptions = {}): string[] {
  if ('paths' in reason) return capped(reason.paths);
  if (reason.kind === 'coverage') return capped(reason.shortfalls.map(shortfallLine));
  if (reason.kind === 'untested') {
    const advice = wayRound('list it under untested: in snuff.yaml');
    return capped(reason.sources.map(({ path, suggestion }) => `${path} has no test. Add ${suggestion}${advice}`));
  }
  const excerpt = log ? excerptOf(log, { ...check.excerpt, lines: check.excerpt?.lines ?? options.lines }) : [];
  return 'hint' in reason && reason.hint ? [...excerpt, printable(reason.hint)] : excerpt;
}

/** One block for each failure, each after an empty line. `snuff` is how the user calls that command. */
export function failureLines(outcomes: Outcome[], paint: Paint, snuff: string, options?: FailureOptions): string[] {
  const shown = new Set<string>();
  return outcomes.flatMap((outcome) => {
    if (outcome.status !== 'fail') return [];
    const { check, reason, log } = outcome;
    const hasLog = log !== undefined && !('paths' in reason) && 'step' in reason;
    // Apps that share an install also share its failure.
    if (hasLog && shown.has(log.path)) return [];
    if (hasLog) shown.add(log.path);
    const [word, colour] = wordOf(outcome);
    const more = hasLog ? ` · full log: ${snuff} --show ${shellQuote(check.id)}` : '';
    const heading = `${paint(colour, word)} ${printable(`${check.id}: ${causeOf(reason)}${more}`)}`;
    return ['', heading, ...detailOf(outcome, options).map((line) => `  ${line}`)];
  });
}
