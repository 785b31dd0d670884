import type { Check } from '../model/check.js';
import { localTime } from './local-time.js';
import { type TableRow, tableLines } from './matrix.js';
import type { Paint } from './terminal.js';

/** What is known of one check's present content. `uncovered`: its steps passed, short of the coverage bar. */
export interface Standing {
  name: string;
  kind: Check['kind'];
  status: 'passed' | 'failed' | 'uncovered' | 'pending';
  at: Date | null;
}

export function standingLines(checks: Standing[], paint: Paint): string[] {
  const rowOf = ({ name, status, at }: Standing): TableRow => {
    if (!at) return ['TODO', 'yellow', name, 'not checked yet'];
    if (status === 'passed') return ['PASS', 'green', name, localTime(at)];
    return ['FAIL', 'red', name, `${status === 'uncovered' ? 'coverage, ' : ''}${localTime(at)}`];
  };
  return tableLines(checks.map(rowOf), paint);
}
