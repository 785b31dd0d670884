import { inDir } from '../../../runtime/model/paths.js';
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { STEP_NAMES, type StepName } from '../../../runtime/model/traits.js';
import { type EcosystemName, ROWS, wordsIn } from '../../../runtime/stacks/ecosystems.js';
import { GENERIC_FINDERS } from '../../../runtime/stacks/finders/generic.js';
import { statOf } from '../../../runtime/state/disk.js';
import { envOf } from '../../checks/gate-for.js';
import { jobKeyOf } from '../../checks/job.js';
import type { OwnCommand } from '../../checks/own-check.js';
import { ownChecks, ownCommands } from '../../checks/own-checks.js';
import { groupBy } from '../../detect/survey.js';
import type { DetectionContext, Detector, FileCommand, Setup, ToolChoice } from '../detector.js';
import { ownCalls } from './own-calls.js';
import type { App, Call, Recipe } from './recipe.js';
import { RECIPES } from './recipes.js';

/** A longer step is no longer read at a glance. The checks that are left over become gates. */
const MOST_CALLS = 4;

/** For a program that a step starts with: the one that has to be on PATH, and what to install for it. */
const NEEDS: [start: RegExp, program: string, install: string][] = [
  [/^(?:sh )?\S*(?:mvnw|gradlew) /, 'java', 'a JDK'],
  [/^mvn /, 'mvn', 'Maven'],
  [/^gradle /, 'gradle', 'Gradle'],
  [/^dotnet /, 'dotnet', 'the .NET SDK'],
  [/^(?:php |vendor\/)/, 'php', 'PHP'],
  [/^composer /, 'composer', 'Composer'],
  [/^phpunit\b/, 'phpunit', 'PHPUnit'],
  [/^mix /, 'mix', 'Elixir'],
  [/^deno /, 'deno', 'Deno'],
  [/^cmake /, 'cmake', 'CMake'],
  [/^terraform /, 'terraform', 'Terraform'],
  [/^tofu /, 'tofu', 'OpenTofu'],
  [/^make /, 'make', 'GNU Make'],
  [/^just /, 'just', 'just'],
];

interface StepValues {
  needs: string[][];
  env: string[];
  syntaxCheck: string | false | undefined;
  onFiles: FileCommand[];
  /** Shell. */
  lines: string[];
}

type GenericValues = Record<StepName | 'dependencies', StepValues> & { nested: string[]; noTests: string };

function appAt(dir: string, context: DetectionContext): App {
  const { root, files } = context;
  return {
    dir,
    paths: context.filesOf(dir),
    commands: ownCommands(dir, context),
    checks: ownChecks(dir, context),
    harmIn: (run) => context.harmIn(run, dir),
    has: (path) => files.has(inDir(dir, path)),
    isExecutable: (path) => ((statOf(`${root}/${inDir(dir, path)}`)?.mode ?? 0) & 0o100) !== 0,
    text: (path) => files.text(inDir(dir, path)) ?? '',
  };
}

/** With the variables that the repo sets for it. One whose value is not known here is left to the user's shell. */
function lineOf({ step, argv, standsFor: [check] = [] }: Call, takesFlags: boolean): string {
  const env = Object.entries(!check || check.via.some(({ runner }) => runner === argv[0]) ? {} : envOf(check)).map(
    ([name, value]) => shellQuote(`${name}=${value}`),
  );
  const words = [...(env.length > 0 ? ['env', ...env] : []), ...argv.map(shellQuote)];
  // with_flags takes what follows the last -- for paths.
  return (
    takesFlags && step === 'test' ? ['with_flags', ...words, ...(argv.includes('--') ? ['--'] : [])] : words
  ).join(' ');
}

/** Other jobs mostly build and test the same code again, with another toolchain or a service. */
function ofFirstJob(calls: Call[]): Call[] {
  const [first] = calls.flatMap(({ standsFor = [] }) => standsFor);
  return calls.filter(
    ({ standsFor = [] }) =>
      !first || standsFor.length === 0 || standsFor.some((one) => jobKeyOf(one) === jobKeyOf(first)),
  );
}

/** Equal calls, such as those of a matrix, are one. */
function distinct(calls: Call[], { choosesJob }: Recipe): Call[] {
  const merged = [...groupBy(calls, (call) => `${call.step} ${lineOf(call, false)}`).values()].map((same) => ({
    ...(same[0] as Call),
    standsFor: same.flatMap(({ standsFor = [] }) => standsFor),
  }));
  return STEP_NAMES.flatMap((name) => {
    const calls = merged.filter(({ step }) => step === name);
    return (!choosesJob && (name === 'build' || name === 'test') ? ofFirstJob(calls) : calls).slice(0, MOST_CALLS);
  });
}

function identityOf({ source, name, cwd, words, env, via }: OwnCommand): string {
  return JSON.stringify([source, name, cwd, words, env, via]);
}

function setUp(stack: EcosystemName, dir: string, context: DetectionContext): Setup<GenericValues> {
  const recipe = RECIPES[stack];
  const app = appAt(dir, context);
  const nested = context.nestedIn(dir);
  const own = ownCalls(
    app.checks.filter(({ tool }) => recipe.tools.test(tool)),
    dir,
    nested,
  );
  const calls = distinct(recipe.calls(app, own), recipe);
  const onFiles = app.checks.length === 0 && context.mayAddTools ? (recipe.defaultTools?.(app) ?? []) : [];
  const { syntaxCheck } = recipe;
  const valuesOf = (step: StepName | 'dependencies'): StepValues => {
    const [here, files] = [calls.filter((call) => call.step === step), onFiles.filter((one) => one.step === step)];
    const installs = step === 'dependencies' ? (recipe.dependencies?.(app, calls) ?? []) : [];
    const starts = [...installs, ...[...files, ...here].map(({ argv }) => argv.join(' '))];
    return {
      needs: NEEDS.filter(([start]) => starts.some((line) => start.test(line))).map(([, ...need]) => need),
      env: Object.entries(starts.length > 0 ? (recipe.env ?? {}) : {}).map(([name, value]) => `${name}=${value}`),
      syntaxCheck: step === 'lint' && syntaxCheck,
      onFiles: files.map(({ patterns, argv }) => ({ patterns, argv, onlyChanged: true })),
      lines: [...installs, ...here.map((call) => lineOf(call, call === here.at(-1)))],
    };
  };
  const choiceOf = ({ step, argv, standsFor: [check] = [] }: Call): ToolChoice => ({
    step,
    tool: argv.map((word) => (/\s/.test(word) ? shellQuote(word) : word)).join(' '),
    why: check ? `as ${check.source} runs it` : 'the usual command',
  });
  const choices = [
    ...onFiles.map(({ step, argv }) => ({ step, tool: argv.slice(0, 2).join(' '), why: 'on changed files only' })),
    ...(syntaxCheck ? [{ step: 'lint' as const, tool: 'a syntax check', why: 'on changed files only' }] : []),
    ...calls.map(choiceOf),
  ];
  return {
    choices: STEP_NAMES.flatMap((name) => choices.filter(({ step }) => step === name)),
    values: {
      format: valuesOf('format'),
      lint: valuesOf('lint'),
      build: valuesOf('build'),
      test: valuesOf('test'),
      dependencies: valuesOf('dependencies'),
      nested,
      noTests: `snuff: no ${app.has('package.json') ? `${stack} ` : ''}tests`,
    },
    library: syntaxCheck ? [`${syntaxCheck}.sh`] : [],
    leavesBehind: recipe.leavesBehind,
    stepFor: (check) =>
      calls.find(({ standsFor }) => standsFor?.some((one) => identityOf(one) === identityOf(check)))?.step,
    stepForTask: (task) =>
      task.dir === dir
        ? calls.find(({ argv }) => argv[0] === task.runner && argv.at(-1) === task.name)?.step
        : undefined,
  };
}

/** Make and just have no finder: `taskFolders` finds their apps, once all others are known. */
export const GENERIC_DETECTORS = ROWS.map(
  ([stack, { manifests }]): Detector => ({
    stack,
    projectFiles: wordsIn(manifests),
    claims: () => undefined,
    ...GENERIC_FINDERS.find((finder) => finder.stack === stack),
    setUp: (dir, context) => setUp(stack, dir, context),
  }),
);
