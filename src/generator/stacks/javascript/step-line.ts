import type { StepName } from '../../../runtime/model/traits.js';
import { planStep } from '../../../runtime/stacks/javascript-steps/plan-step.js';
import type { ScriptChoice } from '../../../runtime/stacks/javascript-steps/step-call.js';
import type { StepPlan } from '../../../runtime/stacks/javascript-steps/step-plan.js';
import { javascriptTests } from '../../../runtime/stacks/javascript-tests.js';
import type { OwnCheck } from '../../checks/own-check.js';
import type { DetectedApp } from './app.js';
import { standsFor } from './same-check.js';

/** One call of `package_script` in a step's script. */
export interface StepLine {
  step: StepName;
  choice: ScriptChoice;
  isGradual: boolean;
  plan: StepPlan;
}

export function lineOf(step: StepName, choice: ScriptChoice, app: DetectedApp, isGradual = app.isGradual): StepLine {
  const plan = planStep(choice, { ...app, isGradual });
  // Old code that has checks of its own, and no tests, has no use for a runner of ours.
  const needsNoRunner =
    step === 'test' && !plan.scripts && app.hasChecks && app.isGradual && !app.ownFiles().some(javascriptTests.isTest);
  return { step, choice, isGradual, plan: needsNoRunner ? planStep(choice, { ...app, mayAddTools: false }) : plan };
}

/** Whether a check is about all the files that it names, each time. */
export function isWhole({ files, trigger, rewrites }: OwnCheck): boolean {
  return !files && (trigger !== 'task' || !rewrites);
}

/** Whether the line does the work of the check, were it to judge every file. */
export function callsFor({ plan }: StepLine, check: OwnCheck, app: DetectedApp): boolean {
  return plan.commands.some((command) => !command.mayFail && standsFor(command, plan.runsIn ?? app, check, app));
}

/** The line, less the commands that judge only the files that changed. */
export function onAllFiles(line: StepLine): StepLine {
  return { ...line, plan: { ...line.plan, commands: line.plan.commands.filter(({ isGradual }) => !isGradual) } };
}

export function covers(line: StepLine, check: OwnCheck, app: DetectedApp): boolean {
  return callsFor(isWhole(check) ? onAllFiles(line) : line, check, app);
}
