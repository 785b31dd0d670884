import { underC8 } from '../../tools/javascript/c8.js';
import { PACKAGE_TOOLS } from '../../tools/javascript/index.js';
import { unquote } from '../../tools/javascript/shell-words.js';
import { isSourceCall, isTestCall, type Measure, type ToolCall, type Wanted } from '../../tools/javascript/tool.js';
import { BUILT_OUTPUT } from '../../tools/javascript/tool-call.js';
import { javascriptTests } from '../javascript-tests.js';
import { drivesBrowser } from './browser-tests.js';
import { declaredIn, type Package, type PackageApp, rootPackage, textOf } from './package.js';
import { type Command, commandsOf, directCommand, type MappedScript, oneShot, wantedBy } from './script-commands.js';
import { lintInTest } from './source-steps.js';
import { fromScript, idle, type StepPlan } from './step-plan.js';
import { contextOf } from './tool-context.js';

const SCRIPT_NAMES = ['test', 'test:unit', 'test:run', 'test:ci', 'test:lib', 'test-unit', 'test-ci', 'unit'];
/** Runners that load the sources into Node as they are, where c8 sees them. */
const PLAIN_RUNNER = /^(?:\w+=\S* )*(?:node|tsx|mocha|ava|tape|uvu|jasmine|qunit)(?: |$)/;
export const BUN_TYPES = ['@types/bun', 'bun-types'];

function testsIn({ name, commands: all }: MappedScript, pkg: Package, app: PackageApp): StepPlan {
  const quick = all.filter((command) => !drivesBrowser(command, app));
  const movesToLint = name === 'test' && lintInTest(app);
  const isLint = ({ call, from }: Command): boolean => isSourceCall(call) && (!!movesToLint || from === 'lint');
  const own = quick.filter((command) => !isLint(command));
  return fromScript(name, pkg.dir === app.dir ? own : quick.filter(({ call }) => isTestCall(call)), pkg, app);
}

function scripted(pkg: Package, app: PackageApp): StepPlan | undefined {
  return SCRIPT_NAMES.filter((name) => name in pkg.scripts)
    .map((name) => testsIn({ name, commands: commandsOf(name, pkg, app) }, pkg, app))
    .find(({ commands }) => commands.length > 0);
}

/** With no script: the runner that its tests import, or that is installed, or else the stack's own. */
function unscripted(app: PackageApp): StepPlan | undefined {
  const tests = app.ownFiles().filter(javascriptTests.isTest);
  const imports = (name: string): boolean =>
    tests.some((path) => new RegExp(`["']${name}["']`).test(textOf(app, path)));
  const plan = (command: string, why: string, wanted: Wanted[] = []): StepPlan => {
    // Node knows too few of the names that tests have.
    const listsFiles = command.endsWith('--test');
    return { tool: command, why, wanted, commands: [{ ...directCommand(command.split(' '), app, app), listsFiles }] };
  };
  const isBuiltIn = imports('(?:node|bun):test');
  const installed = PACKAGE_TOOLS.find(
    (it) => it.kind === 'runner' && it.runsWhenInstalled && declaredIn(app, it.name),
  );
  if (installed && !isBuiltIn) return plan(installed.name, 'it is installed');
  const why = isBuiltIn ? 'it suits its tests' : 'it has no test runner';
  if (app.language === 'javascript' && !imports('bun:test')) return plan('node --test', why);
  if (declaredIn(app, 'tsx') && imports('node:test')) return plan('tsx --test', why);
  if (app.manager.name === 'bun') return plan('bun test', why);
  if (!app.mayAddTools && !['bun', ...BUN_TYPES].some((name) => declaredIn(app, name))) return undefined;
  // These two may refuse a package with an install script. Its types then tell the step that bun is the runner.
  return app.manager.name === 'pnpm' || app.manager.isBerry
    ? plan('bun test', `${why}; tests will need bun on PATH`, [{ name: '@types/bun' }])
    : plan('bun test', why, [{ name: 'bun' }]);
}

function runsBuiltOutput(call: ToolCall, commands: Command[], app: PackageApp): boolean {
  const folders = call.operands.flatMap((operand) => BUILT_OUTPUT.exec(unquote(operand))?.[0] ?? []);
  if (folders.length > 0) return folders.some((folder) => !app.holds(folder));
  const compilesFirst = commands.some(({ text }) => /\btsc\b(?!.*--noEmit)/.test(text));
  return call.tool.name === 'node' && call.operands.length === 0 && app.language === 'typescript' && compilesFirst;
}

/** `written` is the command that runs the tests. */
function withTests(
  plan: StepPlan,
  written: Command | undefined,
  measure: Measure | string,
  takesPaths: boolean,
): StepPlan {
  const usable = typeof measure === 'string' ? undefined : measure;
  return {
    ...plan,
    commands: plan.commands.map((command) =>
      command === written ? { ...command, takesPaths, measure: usable } : command,
    ),
    wanted: [...(plan.wanted ?? []), ...wantedBy(plan.commands), ...(usable?.wanted ?? [])],
    unmeasured: typeof measure === 'string' ? measure : undefined,
  };
}

/** Only a suite with one runner can be given paths. Any other runs whole for any change. */
function completed(written: StepPlan, app: PackageApp): StepPlan {
  const commands = written.commands.map(oneShot);
  const plan = { ...written, commands };
  const context = contextOf(plan.runsIn ?? app);
  const [run, ...otherRuns] = commands.filter(({ call }) => isTestCall(call));
  if (run && isTestCall(run.call) && otherRuns.length === 0) {
    if (runsBuiltOutput(run.call, commands, app)) return withTests(plan, run, 'its tests run on built output', false);
    return withTests(plan, run, run.call.tool.measure(run.call, context), true);
  }
  const last = commands.at(-1);
  const isPlain = !run && commands.find(({ text }) => PLAIN_RUNNER.test(text)) === last;
  return withTests(plan, last, isPlain ? underC8(context) : 'we cannot make its test script write lcov', false);
}

export function untested(why: string, rowNote = 'no tests'): StepPlan {
  return { ...idle(why), unmeasured: why, rowNote };
}

export function testStep(app: PackageApp): StepPlan {
  const root = rootPackage(app);
  const own = scripted(app, app);
  const leftOut = !own && 'test' in app.scripts ? commandsOf('test', app, app) : [];
  if (leftOut.some((command) => drivesBrowser(command, app))) {
    return untested('its tests all need a browser', 'its test script needs a browser, and is not run');
  }
  if (leftOut.length > 0) return untested('its test script only lints');
  const plan = own ?? (root && scripted(root, app)) ?? unscripted(app);
  if (plan) return completed(plan, app);
  const hasTests = app.ownFiles().some(javascriptTests.isTest);
  const why = 'it has no test runner';
  return hasTests ? { ...untested(why, 'no runner for its tests'), lacks: 'a test runner' } : untested(why);
}

/** A root script that no longer calls a runner that we know runs whole, so that its tests are not lost. */
export function namedTestStep(script: MappedScript, pkg: Package, app: PackageApp): StepPlan {
  const plan = testsIn(script, pkg, app);
  return completed(plan.commands.length > 0 ? plan : fromScript(script.name, script.commands, pkg, app), app);
}
