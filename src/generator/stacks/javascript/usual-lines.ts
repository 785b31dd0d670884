import { STEP_NAMES, type StepName } from '../../../runtime/model/traits.js';
import type { ScriptChoice } from '../../../runtime/stacks/javascript-steps/step-call.js';
import type { DetectedApp } from './app.js';
import { followsRootBuild, splitsByMember } from './root-split.js';
import { scriptsOn } from './same-check.js';
import { callsFor, isWhole, lineOf, type StepLine } from './step-line.js';

/** A script with a usual name that its step does not run. */
export interface LeftOut {
  step: StepName;
  script: string;
  why: string;
  /** It can still be run by hand, as a gate. */
  isManual: boolean;
}

export interface Steps {
  lines: StepLine[];
  leftOut: LeftOut[];
}

function whyLeftOut(script: string, line: StepLine, app: DetectedApp): LeftOut | undefined {
  const { step, plan } = line;
  const harm = app.harmIn(script, app);
  if (harm) return { step, script, why: `it runs ${harm}`, isManual: true };
  const inCi = app.commands.filter((command) => command.trigger === 'ci' && scriptsOn(command, app).includes(script));
  if (step === 'test' && inCi.length > 0 && inCi.every(({ followsServer }) => followsServer))
    return { step, script, why: 'CI starts servers for it', isManual: true };
  if (!app.followsCi) return undefined;
  const isReached = app.commands.some(
    (command) => command.trigger !== 'task' && scriptsOn(command, app).includes(script),
  );
  const alone = step === 'build' ? lineOf(step, { scripts: 'build', script }, app) : line;
  if (isReached || app.checks.some((check) => callsFor(alone, check, app))) return undefined;
  const isKept = {
    format: plan.commands.every(({ takesPaths }) => takesPaths) && !plan.isFromLint,
    lint: false,
    build: script === 'build' && app.hasDependents,
    // CI may run them in a way that we cannot read, and coverage needs them.
    test: !app.checks.some(({ kind, cwd }) => kind === 'test' && [app.dir, app.workspace.dir].includes(cwd)),
  }[step];
  return isKept ? undefined : { step, script, why: 'CI does not run it', isManual: false };
}

/** Whether the root's script or a tool may stand in for a script that the app lacks. */
function mayFallBack(step: StepName, choice: ScriptChoice, app: DetectedApp): boolean {
  // Without its own scripts, so that adding or removing one does not change the answer.
  const bare = lineOf(step, { ...choice, hasFallback: true }, { ...app, scripts: Object.create(null) });
  const { runsIn: root, commands, scripts = [] } = bare.plan;
  const checks = app.checks.filter((check) => callsFor(bare, check, app));
  if (root) {
    const inScript = app.checks.filter((check) => scriptsOn(check, root).includes(`${scripts[0]}`));
    if (app.harmIn(`${scripts[0]}`, root)) return false;
    const splits = commands.every((command) => splitsByMember(command, root));
    if (!splits || checks.some((check) => followsRootBuild(check, app.commands)))
      return !app.followsCi && inScript.length === 0;
    return !app.followsCi || checks.length > 0 || (step === 'format' && !bare.plan.isFromLint);
  }
  if (checks.length > 0) return true;
  if (step === 'build') return app.language === 'javascript' || !app.hasChecks || app.keepsTypeCheck;
  const isTestedAbove = step === 'test' && app.checks.some(({ kind, cwd }) => kind === 'test' && cwd !== app.dir);
  return !app.followsCi && !app.isBesideCi && !isTestedAbove;
}

function linesFor(step: StepName, scripts: ScriptChoice['scripts'], app: DetectedApp): [StepLine[], LeftOut[]] {
  const choice = { scripts, hasFallback: mayFallBack(step, { scripts }, app) };
  const gradual = lineOf(step, choice, app);
  // Where a linter's fixes do the formatting, the lint step has the verdict on the other files.
  const isEnforced =
    !gradual.plan.isFromLint &&
    gradual.plan.commands.some(({ isGradual }) => isGradual) &&
    app.checks.some((check) => isWhole(check) && callsFor(gradual, check, app));
  const line = isEnforced ? lineOf(step, choice, app, false) : gradual;
  const own = line.plan.runsIn ? [] : (line.plan.scripts ?? []);
  const leftOut = own.flatMap((script) => whyLeftOut(script, line, app) ?? []);
  if (leftOut.length === 0) return [[line], []];
  const kept = own.filter((script) => !leftOut.some((one) => one.script === script));
  return [kept.map((script) => lineOf(step, { scripts: script === 'build' ? script : 'typecheck' }, app)), leftOut];
}

/** The lines that look scripts up by their usual names. Without `runsBuild`, `build` is left to a manual gate. */
export function usualLines(app: DetectedApp, runsBuild: boolean): Steps {
  const build = runsBuild ? 'typecheck build' : 'typecheck';
  const found = STEP_NAMES.map((step) => linesFor(step, step === 'build' ? build : step, app));
  return { lines: found.flatMap(([lines]) => lines), leftOut: found.flatMap(([, leftOut]) => leftOut) };
}
