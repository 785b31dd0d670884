import type { Workspace } from '../../fingerprint/workspace.js';
import { isRed, localInputsOf, type Outcome } from '../../model/outcome.js';
import { shellQuote } from '../../model/shell-quote.js';
import type { Failure } from '../../report/failure.js';
import { failureSection, reasonOf } from '../../report/hook-reason.js';
import { identityOf } from '../../report/identity.js';
import { notesOf } from '../../report/notes.js';
import { isOurScript } from '../../state/is-our-script.js';
import type { Finding } from './block-rule.js';
import type { Turn } from './turn.js';

/** What the agent types for one of the root's scripts. */
export function scriptCall({ repo }: Workspace, name: string): string {
  return isOurScript(repo.root, name) ? `bin/${name}` : name === 'snuff' ? name : `bin/_dispatch ${name}`;
}

/** A check that the deadline cut short, or kept from starting. */
function isUnfinished(outcome: Outcome): boolean {
  return outcome.status !== 'pass' && /^(interrupted|stopped)$/.test(outcome.reason.kind);
}

interface Wording {
  /** The first line. */
  headline: string;
  /** The command that runs the check again. */
  rerun(outcome: Outcome): string;
  /** Lines that follow the failures. */
  context?: string[];
  maxOutput?: number;
}

export function commandLine(argv: string[]): string {
  return argv.map(shellQuote).join(' ');
}

/** Undefined when the run is green, and would be in a fresh clone. A block is the only answer that reaches the agent. */
export function findingOfRun({ workspace, call }: Turn, outcomes: Outcome[], wording: Wording): Finding | undefined {
  const unfinished = call.deadline.hasPassed ? outcomes.filter(isUnfinished) : [];
  const failures = outcomes.filter((outcome): outcome is Failure => isRed(outcome) && !isUnfinished(outcome));
  const local = outcomes.filter((outcome) => localInputsOf(outcome).length > 0 && !outcome.check.allowFail);
  const named = [...failures, ...unfinished, ...local];
  if (named.length === 0) return undefined;
  const { root } = workspace.repo;
  const sections = [
    ...failures.map((failure) => failureSection(failure, wording.rerun(failure), root, wording.maxOutput)),
    ...unfinished.map((outcome) => ({
      head: `UNFINISHED ${outcome.check.id}: ${call.deadline.advice}\nRun it yourself, since the hook skips what has passed: ${wording.rerun(outcome)}`,
      identity: [outcome.check.id],
    })),
    ...local.map(notesOf).map((notes) => ({ head: notes.join('\n'), identity: notes })),
  ];
  const headline = named.length > local.length ? wording.headline : 'snuff: the checks pass only in this checkout.';
  const checks = named.map(({ check }) => check.id);
  return {
    checks,
    summary: checks.join(', ').slice(0, 300),
    reason: reasonOf(`${headline} Run the commands in ${root}.`, sections, wording.context),
    identity: identityOf(sections.flatMap(({ identity }) => identity)),
  };
}
