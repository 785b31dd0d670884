import type { Difference, Explanation, Read } from '../model/explanation.js';
import { localTime } from './local-time.js';
import { stepsText } from './standing.js';
import { printable } from './terminal.js';

const MOST_IN_A_LINE = 3;
const MOST_LINES = 40;

function headline({ state, at, differences }: Explanation): string {
  const when = at && `on ${localTime(at)}`;
  return {
    passed: `this content passed ${when}`,
    pulled: `this content passed ${when}, on another machine`,
    uncovered: `its steps passed ${when}, but coverage is under the threshold`,
    failed: `this content failed ${when}${differences.length > 0 ? '; since its last pass' : ''}`,
    changed: `since its last pass ${when}`,
    new: 'no pass is recorded',
    uncached: 'its passes are not cached, so it always runs',
    'not-checked-out': 'not checked out',
  }[state];
}

function phrase({ kind, name, change, from, to, via }: Difference): string {
  const what =
    kind === 'file' ? name : kind === 'settings' ? 'its entry in snuff.yaml' : name ? `${kind} ${name}` : kind;
  return `${via ? `in ${via}: ` : ''}${what} ${change}${from && to ? ` from ${from} to ${to}` : ''}`;
}

function phrases({ differences }: Explanation, most: number): string[] {
  const rest = differences.length - most;
  return [...differences.slice(0, most).map(phrase), ...(rest > 0 ? [`and ${rest} more`] : [])];
}

function readLine(app: string, { kind, name, namedIn }: Read): string {
  return `${app} reads ${kind === 'path' ? '' : `${kind} `}${name}${namedIn ? ` (named in ${namedIn})` : ''}`;
}

export function whyLines(explanation: Explanation): string[] {
  const steps = stepsText(explanation.steps);
  const details = [...phrases(explanation, MOST_LINES), ...(steps ? [`steps: ${steps}`] : [])].map(
    (text) => `  ${text}`,
  );
  const { name, differences, inputs } = explanation;
  const isNews = (read: Read): boolean =>
    !['variable', 'program'].includes(read.kind) || differences.some((one) => one.name === read.name);
  const reads = (explanation.reads ?? []).filter((read) => inputs || isNews(read));
  const unlisted = reads.length - MOST_LINES;
  return [
    `${name}: ${headline(explanation)}${details.length > 0 ? ':' : ''}`,
    ...details,
    ...reads.slice(0, MOST_LINES).map((read) => readLine(name, read)),
    ...(unlisted > 0 ? [`${name} reads ${unlisted} more`] : []),
    ...(inputs ?? []).map((path) => `  ${path}`),
  ].map(printable);
}

/** For a check that ran. */
export function whyLine(explanation: Explanation): string {
  const { name, state } = explanation;
  const details = phrases(explanation, MOST_IN_A_LINE).join(', ');
  const reason =
    state === 'passed' || state === 'pulled' ? 'forced, though this content has passed' : headline(explanation);
  return printable(`${name} ran: ${state === 'changed' ? details : details ? `${reason}: ${details}` : reason}`);
}
