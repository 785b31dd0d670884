import { type LocalInput, localInputsOf, type Outcome, redBaseOf } from '../model/outcome.js';
import { printable } from './terminal.js';

const MOST_LISTED = 10;

function localCause({ kind, name }: LocalInput): string {
  if (kind === 'altered package') return `${name} was edited, or is in another version. Make a patch, or reinstall it`;
  return kind === 'package'
    ? `${name} was installed by hand. Add it to the app's dependencies`
    : `git ignores ${name}. Commit it (git add -f), or stop using it`;
}

export function redBaseNote(id: string, base: string): string {
  return printable(`${id}: ${base} is red. It already has this failure`);
}

/** A check's lines below the matrix. */
export function notesOf(outcome: Outcome): string[] {
  const base = redBaseOf(outcome);
  if (base) return [redBaseNote(outcome.check.id, base)];
  const inputs = localInputsOf(outcome);
  const causes = inputs.slice(0, MOST_LISTED).map(localCause);
  if (inputs.length > MOST_LISTED) causes.push(`of ${inputs.length - MOST_LISTED} more`);
  return causes.map((cause) => printable(`${outcome.check.id}: passes only here, because ${cause}`));
}
