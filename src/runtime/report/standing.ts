import type { Check } from '../model/check.js';
import type { StepStatus } from '../model/explanation.js';
import { localTime } from './local-time.js';
import { type TableRow, tableLines } from './matrix.js';
import { redBaseNote } from './notes.js';
import type { Paint } from './terminal.js';

/** What is known of one check's present content. `uncovered`: its steps passed, but coverage is under the threshold. */
export interface CheckStatus {
  name: string;
  kind: Check['kind'];
  status: StepStatus['status'] | 'uncovered';
  at: Date | null;
  steps: StepStatus[];
  /** The base branch, if it has the same failure. */
  failsOn?: string;
}

/** `format, lint passed; test failed`. Empty where the steps do not differ. */
export function stepsText(steps: StepStatus[]): string {
  const words = { passed: 'passed', failed: 'failed', pending: 'to run' };
  const groups = Object.entries(words).flatMap(([status, word]) => {
    const names = steps.filter((step) => step.status === status).map(({ name }) => name);
    return names.length > 0 ? `${names.join(', ')} ${word}` : [];
  });
  return groups.length > 1 ? groups.join('; ') : '';
}

export function standingLines(checks: CheckStatus[], paint: Paint): string[] {
  const rowOf = ({ name, status, at, steps }: CheckStatus): TableRow => {
    const parts = stepsText(steps);
    if (!at) return ['TODO', 'yellow', name, parts || 'not checked yet'];
    if (status === 'passed') return ['PASS', 'green', name, localTime(at)];
    return [
      'FAIL',
      'red',
      name,
      `${status === 'uncovered' ? 'coverage, ' : ''}${localTime(at)}${parts && `  ${parts}`}`,
    ];
  };
  const notes = checks.flatMap(({ name, failsOn }) => (failsOn ? redBaseNote(name, failsOn) : []));
  return [...tableLines(checks.map(rowOf), paint), ...notes];
}
