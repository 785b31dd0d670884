// A check may be plain shell, such as `! grep -r FIXME src`, where no program that it calls is a checker.
import { type Call, type Leaf, leavesOf } from './call.js';
import type { Job } from './job.js';

const COMPARES = /^(?:[ef]?grep|rg|git grep|test|\[|diff|cmp|jq (?:empty|-e))(?: |$)/;
const FAILS = /^(?:false|exit [^0])/;
/** It is about the workflow's run, and not about the code. */
const OF_THE_RUN = /\$\{?(?:needs|steps|github|GITHUB|RUNNER|inputs|matrix)_/;
/** Two fixed words, as a matrix's values leave them. That chooses a branch, and says nothing of the code. */
const OF_CONSTANTS = /^(?:test|\[) [^\s$]* [!=]?= [^\s$]*(?: \])?$/;

function lineOf({ command }: Leaf): string {
  return command.words.join(' ');
}

export function isAssertion(call: Call): boolean {
  const leaves = leavesOf(call);
  const isPlain = leaves.every(({ meaning, command }) => meaning.is === 'harmless' && !command.mayFail);
  const lines = leaves.map(lineOf);
  const compares = lines.some((line) => COMPARES.test(line) && !OF_CONSTANTS.test(line));
  if (!isPlain || !compares || OF_THE_RUN.test(`${call.text} ${lines}`)) return false;
  if (!('calls' in call)) return true;
  if (!call.isWhole) return call.calls.some(isAssertion);
  const endsInComparison = !/\|\||^if |^for |^while |^case /.test(call.text) && COMPARES.test(`${lines.at(-1)}`);
  return endsInComparison || lines.some((line) => FAILS.test(line));
}

export function obstacleToAssertion(call: Call, job: Job): string | undefined {
  if (/\$[\w{]/.test(call.text) || ('calls' in call && call.isListOnly)) return 'only a run can tell what it compares';
  const earlier = job
    .before(call)
    .find(
      ({ meaning, check }) => meaning.is === 'other' || (check && check.kind !== 'lint' && check.kind !== 'format'),
    );
  return earlier && `it may read what ${earlier.text} leaves`;
}
