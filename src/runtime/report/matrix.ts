import { type FailReason, localInputsOf, type Outcome, type Result, type SkipReason } from '../model/outcome.js';
import { type Colour, type Paint, printable } from './terminal.js';

const MOST_UNFOLDED = 4;

export function seconds(milliseconds: number): string {
  return `${(milliseconds / 1000).toFixed(1)}s`;
}

function skipReason(reason: SkipReason): string {
  if (reason.kind === 'needs') return `needs ${reason.check}`;
  if (reason.kind === 'same-as-base')
    return `same as ${reason.base}, ${reason.isRed ? 'where it fails' : 'so not run'}`;
  if (reason.kind === 'condition') return 'when: is false';
  if (reason.kind === 'no-changes' && reason.commentsOnly) return 'only comments changed';
  if (reason.kind === 'not-selected' && reason.neverChecked) return 'not selected, and never checked';
  return reason.kind.replaceAll('-', ' ');
}

function failReason(reason: FailReason, isApp: boolean): string {
  const step = isApp && 'step' in reason ? `${reason.step} ` : '';
  switch (reason.kind) {
    case 'exit':
      return isApp ? reason.step : `exit ${reason.code}`;
    case 'signal':
    case 'interrupted':
      return `${step}${reason.kind === 'signal' ? 'killed' : 'interrupted'} by ${reason.signal}`;
    case 'timeout':
      return `${step}timed out`;
    case 'unstable':
      return 'files keep changing';
    case 'rewrote':
      return 'files were rewritten';
    case 'untested':
      return 'no test';
    case 'missing-tool':
      return `missing: ${reason.tools.join(', ')}`;
    case 'missing-env':
      return `env missing: ${reason.names.join(', ')}`;
    default:
      return reason.kind;
  }
}

/** The few words after the name of a check, or of one of its steps. */
export function reasonOf(outcome: Result, isApp = false): string {
  if (outcome.status === 'skip') return skipReason(outcome.reason);
  if (outcome.status === 'fail') return failReason(outcome.reason, isApp);
  const { attempts = 1, fixed, warnings, note } = outcome;
  const retried = attempts > 1 && !fixed && `(passed on retry ${attempts - 1})`;
  return [seconds(outcome.durationMs), note, retried, fixed && '(fixed)', warnings && `⚠${warnings}`]
    .filter(Boolean)
    .join(' ');
}

/** The words after a check's name in the matrix. */
export function rowReasonOf(outcome: Outcome): string {
  const reason = reasonOf(outcome, outcome.check.kind === 'app');
  return localInputsOf(outcome).length > 0 ? `${reason} (only in this checkout)` : reason;
}

export function wordOf(outcome: Outcome): [string, Colour] {
  if (outcome.status === 'fail') return outcome.check.allowFail ? ['WARN', 'yellow'] : ['FAIL', 'red'];
  return outcome.status === 'pass' ? ['PASS', 'green'] : ['SKIP', 'dim'];
}

export type TableRow = [word: string, colour: Colour, name: string, note: string];

export function tableLines(rows: TableRow[], paint: Paint): string[] {
  const width = Math.min(
    48,
    rows.reduce((widest, [, , name]) => Math.max(widest, printable(name).length), 0),
  );
  return rows.map(
    ([word, colour, name, note]) => `${paint(colour, word)}  ${printable(name).padEnd(width)}  ${printable(note)}`,
  );
}

/** A run of rows that were skipped for one reason becomes one row. */
function folded(rows: TableRow[]): TableRow[] {
  const runs: TableRow[][] = [];
  for (const row of rows) {
    const [word, , , note] = runs.at(-1)?.[0] ?? [];
    if (word === 'SKIP' && row[0] === word && row[3] === note) runs.at(-1)?.push(row);
    else runs.push([row]);
  }
  return runs.flatMap((run) => {
    const [word, colour, name, note] = run[0] as TableRow;
    return run.length > MOST_UNFOLDED ? [[word, colour, `${name} and ${run.length - 1} more`, note] as TableRow] : run;
  });
}

/** Most repos have no repo check, and its row would only say so. */
function isNoise({ check, status }: Outcome): boolean {
  return check.kind === 'repo' && status === 'skip' && check.steps.length === 0;
}

export function matrixLines(outcomes: Outcome[], paint: Paint, folds = false): string[] {
  const shown = outcomes.every(isNoise) ? outcomes : outcomes.filter((outcome) => !isNoise(outcome));
  const rows = shown.map((outcome): TableRow => [...wordOf(outcome), outcome.check.id, rowReasonOf(outcome)]);
  return tableLines(folds ? folded(rows) : rows, paint);
}
