import { join } from 'node:path';
import { repoAt } from '../../runtime/git/repo.js';
import { readLastRun } from '../../runtime/history/last-run.js';
import { runAttached } from '../../runtime/process/attached.js';
import { isRedRow } from '../../runtime/report/row.js';
import { printable } from '../../runtime/report/terminal.js';
import type { Plan } from '../plan/plan.js';
import { confirm } from '../show/questions.js';
import { makeAdvisory } from './advisory.js';
import { type RedCheck, redChecksOf } from './red-checks.js';

/** How the checks did on their first run. */
export interface Trial {
  ok: boolean;
  red: RedCheck[];
}

interface TrialOutput {
  say(text: string): void;
  /** Whether stdout may take the matrix. */
  showsMatrix: boolean;
  mayAsk: boolean;
}

function nameOf({ check, step }: RedCheck): string {
  return printable(step ? `The ${step} step of ${check}` : check);
}

function verdictOn(red: RedCheck): string {
  const own = printable(red.ownCommand ?? '');
  if (red.ownIsRed === undefined) return `${nameOf(red)} is red. The repo has no command to compare it with.`;
  if (red.ownIsRed) return `${nameOf(red)} is red, and so is the repo's own command here: ${own}`;
  const mend = red.script ? `Edit ${printable(red.script)} to match it.` : '';
  return `${nameOf(red)} is red, but the repo's own command passes: ${own}\n  ${mend}`;
}

function howToExcuse({ step, dir, check }: RedCheck): string {
  const [setting, entry] = step ? [`[${step}]`, `the app ${dir}`] : ['true', `the gate ${check}`];
  return `  To make it advisory, give ${printable(entry)} "allowFail: ${setting}" in snuff.yaml.\n`;
}

/** Runs every check, and for each red one says whether it was red before us. Those that the user excuses run again. */
export async function tryChecks(plan: Plan, output: TrialOutput): Promise<Trial> {
  const { root } = plan;
  const status = runAttached([join(root, 'bin/_dispatch'), 'ci', '--all'], root, output.showsMatrix);
  if (status !== 1) return { ok: status === 0, red: [] };
  const red = await redChecksOf(readLastRun(repoAt(root))?.gates.filter(isRedRow) ?? [], plan);
  const excused: RedCheck[] = [];
  for (const one of red) {
    output.say(`\n${verdictOn(one)}\n`);
    if (!one.canBeAdvisory) continue;
    if (!output.mayAsk) output.say(howToExcuse(one));
    else if (await confirm('Make it advisory, so that its failure is shown and blocks nothing?', false))
      excused.push(one);
  }
  // A failed step held back the ones after it, which have yet to be tried.
  return makeAdvisory(root, excused) ? tryChecks(plan, output) : { ok: false, red };
}
