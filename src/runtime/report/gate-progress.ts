import type { Check } from '../model/check.js';
import { cellOf, flow } from './compact.js';
import { seconds } from './matrix.js';
import { checkProgress, liveLines, type Progress } from './progress.js';
import { rowOf } from './row.js';
import { type Paint, painterFor, printable, STDOUT } from './terminal.js';

/** `▶ name` and `✓ name (2.1s)` on stderr, for apps as for gates. */
function pipedProgress(unstarted: Set<string>): Progress {
  const lines = checkProgress();
  const asGate = (check: Check): Check => ({ ...check, kind: 'gate' });
  return {
    ...lines,
    stepStarted: (check, step) => unstarted.delete(check.id) && lines.stepStarted(asGate(check), step),
    ended(outcome) {
      unstarted.delete(outcome.check.id);
      lines.ended({ ...outcome, check: asGate(outcome.check) });
    },
  };
}

/**
 * The progress of `snuff`. On a terminal it is the compact matrix, filling in as the checks end. An app that is only
 * installed or built for a gate's sake is not shown as running.
 */
export function gateProgress(ids: string[]): Progress {
  const open = new Set(ids);
  const cells = new Map<string, (paint: Paint) => string>();
  const mark = (id: string, symbol: string, text = (): string => ''): unknown =>
    open.has(id) && cells.set(id, () => printable(`${symbol} ${id} ${text()}`.trim()));
  const colours = painterFor(STDOUT);
  const render = (columns: number): string[] =>
    flow([...cells.values()], (cell, paint) => cell(paint), colours, columns);
  // The terminal is told to cut a line that is too wide, because one that wrapped would not be erased.
  const live = liveLines(STDOUT, (columns) => render(columns).map((line) => `\x1b[?7l${line}\x1b[?7h`));
  if (!live) return pipedProgress(open);
  for (const id of ids) mark(id, '·');
  return {
    waiting: ({ id }) => mark(id, '·', () => 'waiting for another run'),
    stepStarted({ id, kind }, step) {
      const since = Date.now();
      mark(id, '▶', () => `${kind === 'app' ? `${step.name} ` : ''}${seconds(Date.now() - since)}`);
    },
    stepEnded() {},
    restored() {},
    ended(outcome) {
      open.delete(outcome.check.id);
      cells.set(outcome.check.id, (paint) => cellOf(rowOf(outcome), paint));
    },
    close: () => live.close(),
  };
}
