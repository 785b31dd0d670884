import { UserError } from '../../model/user-error.js';
import { buildStep, fromScripts } from './build-step.js';
import { type PackageApp, rootPackage } from './package.js';
import { namedScript } from './script-commands.js';
import { namedSourceStep, sourceSteps } from './source-steps.js';
import type { ScriptChoice } from './step-call.js';
import { idle, type StepPlan } from './step-plan.js';
import { namedTestStep, testStep, untested } from './test-step.js';

function byUsualNames({ scripts, hasFallback }: ScriptChoice, app: PackageApp): StepPlan {
  const isSource = scripts === 'format' || scripts === 'lint';
  const plan = isSource ? sourceSteps(app)[scripts] : scripts === 'test' ? testStep(app) : buildStep(app, scripts);
  const isFallback = plan.commands.length > 0 ? !plan.scripts || plan.runsIn : plan.lacks;
  if (hasFallback || !isFallback) return plan;
  const why = 'it has no script for this step';
  return scripts === 'test' ? { ...untested(why), rowNote: undefined } : idle(why);
}

function byName({ scripts, isAtRoot }: ScriptChoice, call: string, app: PackageApp): StepPlan {
  const pkg = (isAtRoot && rootPackage(app)) || app;
  const script = namedScript(call, pkg, app);
  // It may have been renamed, and then a step that did nothing would be green for no reason.
  if (!script) {
    const manifest = isAtRoot ? "The workspace root's package.json" : 'package.json';
    throw new UserError(
      `${manifest} no longer has the script "${call}". Run npx create-snuff-bins to update this step`,
    );
  }
  if (scripts === 'format' || scripts === 'lint') return namedSourceStep(scripts, script, pkg, app);
  return scripts === 'test' ? namedTestStep(script, pkg, app) : fromScripts([script], app);
}

/** What one call of `package_script` runs. */
export function planStep(choice: ScriptChoice, app: PackageApp): StepPlan {
  const plan = choice.script ? byName(choice, choice.script, app) : byUsualNames(choice, app);
  const isUnenforced = choice.scripts === 'format' || (!plan.scripts && choice.scripts !== 'test');
  if (!app.isGradual || !isUnenforced) return plan;
  const commands = plan.commands.map((command) => ({
    ...command,
    // The lint step checks every file with such a formatter, so the format step must not leave old ones to fail there.
    isGradual: !command.rewritesInLint && (command.takesPaths || !plan.scripts),
  }));
  return { ...plan, commands };
}
