import type { Check } from '../model/check.js';
import { cellOf, flow } from './compact.js';
import { seconds } from './matrix.js';
import { checkProgress, liveLines, type Progress } from './progress.js';
import { rowOf } from './row.js';
import { type Paint, painterFor, printable, STDOUT } from './terminal.js';

/** `▶ name` and `✓ name (2.1s)` on stderr, for apps as for gates. */
function pipedProgress(): Progress {
  const lines = checkProgress();
  const started = new Set<string>();
  const asGate = (check: Check): Check => ({ ...check, kind: 'gate' });
  return {
    ...lines,
    stepStarted(check, step) {
      if (!started.has(check.id)) lines.stepStarted(asGate(check), step);
      started.add(check.id);
    },
    ended(outcome) {
      started.delete(outcome.check.id);
      lines.ended({ ...outcome, check: asGate(outcome.check) });
    },
  };
}

/** The progress of `snuff`. On a terminal it is the compact matrix, filling in as the checks end. */
export function gateProgress(ids: string[]): Progress {
  type Cell = (paint: Paint) => string;
  const cells = new Map<string, Cell>();
  const mark = (id: string, symbol: string, text: () => string): void => {
    cells.set(id, (paint) => `${paint('dim', symbol)} ${printable(`${id} ${text()}`.trim())}`);
  };
  const colours = painterFor(STDOUT);
  // The terminal is told to cut a line that is too wide, because one that wrapped would not be erased.
  const live = liveLines(STDOUT, (columns) =>
    flow([...cells.values()], (cell, paint) => cell(paint), colours, columns).map((line) => `\x1b[?7l${line}\x1b[?7h`),
  );
  if (!live) return pipedProgress();
  for (const id of ids) mark(id, '·', () => '');
  const startedAt = new Map<string, number>();
  return {
    waiting: ({ id }) => mark(id, '·', () => 'waiting for another run'),
    stepStarted({ id, kind }, step) {
      const since = startedAt.get(id) ?? Date.now();
      startedAt.set(id, since);
      mark(id, '▶', () => `${kind === 'app' ? `${step.name} ` : ''}${seconds(Date.now() - since)}`);
    },
    stepEnded() {},
    ended: (outcome) => cells.set(outcome.check.id, (paint) => cellOf(rowOf(outcome), paint)),
    close: () => live.close(),
  };
}
