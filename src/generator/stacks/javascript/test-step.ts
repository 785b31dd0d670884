import { javascriptTests } from '../../../runtime/stacks/javascript-tests.js';
import type { Setup } from '../detector.js';
import type { Wanted } from './additions.js';
import { BROWSER_SCRIPT, drivesBrowser } from './browser-tests.js';
import { readsManagerVariables } from './manager-variables.js';
import { declaredIn, holds, type Package, type PackageApp, textsOf, workspaceRoot } from './package.js';
import { type Command, commandsOf, directCommand, throughManager, WATCH_FLAG } from './script-commands.js';
import { programOf, unquote } from './shell-words.js';
import { describeScript, idle, type StepPlan, spell } from './step.js';
import { type Measure, measureOf, measuresItself, underC8 } from './test-coverage.js';
import { oneShot, runnerLines, runnerSettings } from './test-runners.js';
import { BUILT_OUTPUT, isSourceCall, isTestCall, type TestCall, type ToolCall, without } from './tool-call.js';

const SCRIPT_NAMES = ['test', 'test:unit', 'test:run', 'test:ci'];
/** Runners that load the sources into Node as they are, where c8 sees them. */
const PLAIN_RUNNER = /^(?:\w+=\S* )*(?:node|tsx|mocha|ava|tape|uvu|jasmine|qunit)(?: |$)/;
const NO_LCOV = 'we cannot make its test script write lcov';

interface Suite extends Pick<StepPlan, 'tool' | 'why' | 'commands' | 'scripts' | 'wanted'> {
  pkg: Package;
}

function scripted(pkg: Package, app: PackageApp): Suite | undefined {
  for (const name of SCRIPT_NAMES.filter((one) => one in pkg.scripts)) {
    const all = commandsOf(name, pkg, app);
    const quick = all.filter((command) => !drivesBrowser(command, app));
    const commands = pkg.dir === app.dir ? quick : quick.filter(({ call }) => isTestCall(call));
    if (commands.length === 0) continue;
    const owner = pkg.dir === app.dir ? 'its' : "the workspace root's";
    return { ...describeScript({ name, commands }, owner), commands, scripts: [name], pkg };
  }
  return undefined;
}

/** With no script: the runner that its tests import, or that is installed, or else the stack's own. */
function unscripted(app: PackageApp): Suite | undefined {
  const tests = textsOf(app, javascriptTests.isTest).join('\n');
  const imports = (name: string): boolean => tests.includes(`'${name}'`) || tests.includes(`"${name}"`);
  const suite = (command: string, why: string, wanted: Wanted[] = []): Suite => {
    return { tool: command, why, wanted, commands: [directCommand(command.split(' '), app, app)], pkg: app };
  };
  const isBuiltIn = imports('node:test') || imports('bun:test');
  const installed = ['vitest', 'jest', 'mocha', 'ava'].find((name) => declaredIn(app, name));
  if (installed && !isBuiltIn) return suite(installed, 'it is installed');
  const why = isBuiltIn ? 'it suits its tests' : 'it has no test runner';
  if (app.language === 'javascript' && !imports('bun:test')) return suite('node --test', why);
  if (imports('node:test') && declaredIn(app, 'tsx')) return suite('tsx --test', why);
  if (app.manager.name === 'bun') return suite('bun test', why);
  if (!app.mayAddTools && !declaredIn(app, 'bun')) return undefined;
  // The bun package works only once its install script has run, which these two do not allow by default.
  const blocksScripts = app.manager.name === 'pnpm' || app.manager.isBerry;
  return blocksScripts
    ? suite('bun test', `${why}; tests will need bun on PATH`)
    : suite('bun test', why, [{ name: 'bun' }]);
}

function browserGates(app: PackageApp): NonNullable<Setup['manualGates']> {
  const why = 'browser and end-to-end tests are too slow for every commit';
  const named = Object.keys(app.scripts).filter((name) => BROWSER_SCRIPT.test(name));
  const inTest = 'test' in app.scripts ? commandsOf('test', app, app).filter((one) => drivesBrowser(one, app)) : [];
  const owners = inTest.map(({ script, copiedFrom }) => script ?? copiedFrom.at(-1) ?? 'test');
  return [...new Set([...named, ...owners])].map((name) => ({
    name: name
      .replace(/^tests?[:_-](?=.)/, '')
      .replace(/^test$/, 'e2e')
      .replace(/[^\w-]+/g, '-'),
    run: throughManager(app, name).words.join(' '),
    why,
  }));
}

function runsBuiltOutput(call: ToolCall, commands: Command[], app: PackageApp): boolean {
  const folders = call.operands.flatMap((operand) => BUILT_OUTPUT.exec(unquote(operand))?.[0] ?? []);
  if (folders.length > 0) return folders.some((folder) => !holds(app, folder));
  const compilesFirst = commands.some(({ text }) => /\btsc\b(?!.*--noEmit)/.test(text));
  return call.tool === 'node' && call.operands.length === 0 && app.language === 'typescript' && compilesFirst;
}

function withMeasure(plan: StepPlan, measure: Measure | string): StepPlan {
  if (typeof measure === 'string') return { ...plan, coverage: { bar: 'off', why: measure } };
  return {
    ...plan,
    wanted: [...(plan.wanted ?? []), ...(measure.wanted ?? [])],
    values: { ...plan.values, measure: measure.isDirect ? undefined : measure },
  };
}

function plainLine({ words, script, call }: Command, pkg: Package): string {
  if (!isTestCall(call)) return spell(script ? words : without(words, WATCH_FLAG), pkg);
  const { head, options, operands } = oneShot(call);
  return spell([...head, ...(call.tool === 'vitest' ? ['run'] : []), ...options, ...operands], pkg);
}

/** A suite that cannot be given paths runs whole for any change. */
function wholeSuite(suite: Suite, app: PackageApp, whyUnmeasured?: string): StepPlan {
  const { commands, pkg } = suite;
  const last = commands.at(-1);
  const runners = commands.filter(({ call, text }) => isTestCall(call) || PLAIN_RUNNER.test(text));
  const isPlain = runners.length === 1 && runners[0] === last && PLAIN_RUNNER.test(last?.text ?? '');
  const measure = whyUnmeasured ?? (isPlain ? underC8(app) : NO_LCOV);
  const wrapper = (command: Command): string => (command === last && typeof measure !== 'string' ? 'measured ' : '');
  return withMeasure({ ...suite, whole: commands.map((one) => wrapper(one) + plainLine(one, pkg)) }, measure);
}

/** The package manager starts the script, and the flags for coverage are added at its end. */
function managedSuite(suite: Suite, call: TestCall, app: PackageApp): StepPlan {
  const [name = ''] = suite.scripts ?? [];
  const isAlone = suite.commands.length === 1 && suite.commands[0]?.copiedFrom.length === 1;
  const flags =
    isAlone && call.tool === 'jest' && /--watch/.test(app.scripts[name] ?? '')
      ? ['--watch=false', '--watchAll=false']
      : [];
  const command = throughManager(app, name);
  const measure = measureOf(call, app, runnerSettings(app));
  // Flags can only be added at the end, where they would clash with a script's own.
  const takesFlags = isAlone && !measuresItself(call, '');
  const isMeasured = typeof measure !== 'string' && (measure.before || (measure.after && takesFlags));
  const relaxed = isMeasured ? (measure.adapt?.({ ...call, options: [] }, 'whole').options ?? []) : [];
  const line = [...command.words, ...(app.manager.name === 'npm' ? ['--'] : []), ...flags, ...relaxed].join(' ');
  const why = `${suite.why}, run whole because its code reads npm's variables`;
  const plan = { ...suite, why, commands: [command], whole: [(isMeasured ? 'measured ' : '') + line] };
  return withMeasure(plan, isMeasured || typeof measure === 'string' ? measure : NO_LCOV);
}

function planOf(suite: Suite, app: PackageApp): StepPlan {
  const { commands, pkg, scripts } = suite;
  const runs = commands.filter(({ call }) => isTestCall(call));
  const [run] = runs;
  if (!run || !isTestCall(run.call) || runs.length > 1) return wholeSuite(suite, app);
  if (runsBuiltOutput(run.call, commands, app)) return wholeSuite(suite, app, 'its tests run on built output');
  const isAsWritten =
    scripts && pkg.dir === app.dir && !commandsOf(scripts[0] ?? '', app, app).some((one) => drivesBrowser(one, app));
  if (isAsWritten && run.copiedFrom.length > 0 && readsManagerVariables(app)) return managedSuite(suite, run.call, app);

  const call = oneShot(run.call);
  const settings = runnerSettings(pkg);
  const measure = measureOf(call, app, settings);
  const usable = typeof measure === 'string' ? undefined : measure;
  const lines = runnerLines(call, pkg, app, usable, !scripts && call.tool === 'node');
  const before = commands.slice(0, commands.indexOf(run));
  const after = commands.slice(before.length + 1);
  const preparations = before.filter((command) => !isSourceCall(command.call));
  const spelled = (some: Command[]): string[] => some.map((command) => plainLine(command, pkg));
  const isSkippedWhenBare = !scripts || !app.ownFiles.some(javascriptTests.isTest);
  const plan = {
    ...suite,
    whole: [...spelled(before), lines.whole, ...spelled(after)],
    paths: [...spelled(preparations), ...lines.paths],
    runsIn: pkg.dir === app.dir ? undefined : pkg,
    wanted: [...(suite.wanted ?? []), ...(run.wasFetched && app.mayAddTools ? [{ name: programOf(run.words) }] : [])],
    leavesBehind: measuresItself(call, settings)
      ? ['/coverage/', ...(call.head.includes('nyc') ? ['.nyc_output/'] : [])]
      : [],
    values: { widen: lines.widen, noTests: isSkippedWhenBare && { ...lines.tests, ends: !scripts } },
  };
  return withMeasure(plan, measure);
}

export function testStep(app: PackageApp): StepPlan {
  const root = workspaceRoot(app);
  const manualGates = browserGates(app);
  const isAllBrowser = manualGates.length > 0 && 'test' in app.scripts;
  const suite = scripted(app, app) ?? (isAllBrowser ? undefined : ((root && scripted(root, app)) ?? unscripted(app)));
  if (suite) return { ...planOf(suite, app), manualGates };
  const why = isAllBrowser ? 'its tests all need a browser' : 'it has no test runner';
  return { ...idle(why), manualGates, coverage: { bar: 'off', why } };
}
