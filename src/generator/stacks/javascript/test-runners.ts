import { inDir } from '../../../runtime/model/paths.js';
import { javascriptTests } from '../../../runtime/stacks/javascript-tests.js';
import { MANIFEST } from '../../../runtime/stacks/javascript-workspace.js';
import { CODE_PATTERNS, FIXTURE_PATTERNS, folderPattern, onFiles } from './file-patterns.js';
import { foldersInReach, type Package, type PackageApp } from './package.js';
import { WATCH_FLAG } from './script-commands.js';
import { type Exclusion, leavingOut, mayHoldOthers, spell } from './step.js';
import type { Measure } from './test-coverage.js';
import { type TestRunner, type ToolCall, without } from './tool-call.js';

type Call = ToolCall<TestRunner>;

export const NAMED_TESTS = ['*[._-]test.*[jt]s', '*[._-]spec.*[jt]s', '*[._-]test.[jt]sx', '*[._-]spec.[jt]sx'];
/** What `node --test` finds by itself. */
const NODE_TESTS = ['*[._-]test.*js', 'test.*js', '*/test.*js', 'test-*js', '*/test-*js', 'test/*js', '*/test/*js'];
const OWN_COVERAGE = /^--(?:coverage|collectCoverage|experimental-test-coverage|test-coverage)/;
const CONFIG_NAMES = ['vitest.config', 'vite.config', 'jest.config'].flatMap((stem) =>
  ['ts', 'mts', 'js', 'mjs', 'cjs', 'json'].map((extension) => `${stem}.${extension}`),
);

/** The text of the files in which a runner may find its settings. */
export function runnerSettings(pkg: Package): string {
  const paths = foldersInReach(pkg).flatMap((dir) =>
    [...CONFIG_NAMES, 'bunfig.toml', MANIFEST].map((name) => inDir(dir, name)),
  );
  return paths.map((path) => pkg.files.text(path) ?? '').join('\n');
}

/** Whether the command measures coverage by itself, and so may enforce thresholds of its own. */
export function measuresItself({ head, options }: Call): boolean {
  return head.some((word) => /^(?:c8|nyc)$/.test(word)) || options.some((option) => OWN_COVERAGE.test(option));
}

export function unmeasured(call: Call): Call {
  const wrapper = call.head.findIndex((word) => /^(?:c8|nyc)$/.test(word));
  const head = wrapper < 0 ? call.head : [...call.head.slice(0, wrapper), ...call.head.slice(-1)];
  return {
    ...call,
    head,
    options: call.options.filter(
      (option) => !/^--(?:coverage|experimental-test-coverage|test-coverage-.*=.*)$/.test(option),
    ),
  };
}

export function oneShot(call: Call): Call {
  const options = without(
    without(call.options, WATCH_FLAG),
    call.tool === 'vitest' ? /^(?:run|watch|dev|-w|--run)$/ : /^-w$/,
  );
  if (call.tool === 'jest') {
    const isWrapped = call.head.at(-1) === 'test';
    return { ...call, options: [...without(call.options, WATCH_FLAG), ...(isWrapped ? ['--watchAll=false'] : [])] };
  }
  return { ...call, options };
}

/** Jest's flag replaces the list in its settings, so we take one that the app does not use. */
function exclusionOf(tool: TestRunner, settings: string): Exclusion | undefined {
  if (tool === 'vitest') return ['--exclude=', '/**'];
  if (tool === 'bun') return ['--path-ignore-patterns=', '/**'];
  const free = ['testPathIgnorePatterns', 'modulePathIgnorePatterns'].find((name) => !settings.includes(name));
  return tool === 'jest' && free ? [`--${free}=<rootDir>/`, '/'] : undefined;
}

/** The patterns of the app's test files. Plain names in a test folder count only where the app has such tests. */
function testPatterns(app: PackageApp): string[] {
  const tests = app.ownFiles.filter(javascriptTests.isTest);
  const plain = tests.filter((path) => !/[._-](?:test|spec)\.\w+$/.test(path));
  const counted =
    plain.length === tests.length ? plain : plain.filter((path) => /__tests__\/|(?:^|\/)test\.\w+$/.test(path));
  const places = counted.map((path) => {
    if (path.includes('__tests__/')) return '*__tests__/*.[jt]s*';
    const folder = /^(?:src\/)?(?:tests?|specs?)\//.exec(path)?.[0];
    return folder ? `${folder}*.*[jt]s` : path.includes('/') ? '*/test.*[jt]s' : 'test.*[jt]s';
  });
  return [...NAMED_TESTS, ...new Set(places)];
}

export interface RunnerLines {
  whole: string;
  paths: string[];
  /** The patterns that find the app's tests. */
  tests: { keep: string; skip: string };
  /** Runs first, and turns a source among the paths into a run of every test. */
  widen?: string;
}

const WITHOUT_TESTS: Partial<Record<TestRunner, string>> = {
  vitest: '--passWithNoTests',
  jest: '--passWithNoTests',
  bun: '--pass-with-no-tests',
};

function forgiving(call: Call): Call {
  const flag = WITHOUT_TESTS[call.tool];
  return !flag || call.options.includes(flag) ? call : { ...call, options: [...call.options, flag] };
}

function unlessAllMatch(patterns: string[], otherwise: string): string {
  return `for path; do\n  case \${path#./} in ${patterns.join('|')}) ;; ${otherwise} ;; esac\ndone`;
}

/** `isOurs` is for `node --test` where we chose it: it is handed the tests, since it knows too few of their names. */
export function runnerLines(call: Call, pkg: Package, app: PackageApp, measure?: Measure, isOurs = false): RunnerLines {
  const { tool } = call;
  const isOwn = pkg.dir === app.dir;
  const place = isOwn ? app : { dir: pkg.dir, nested: [] };
  const { args, wrapper } = leavingOut(place, exclusionOf(tool, runnerSettings(pkg)));
  const wrappers = wrapper + (measure?.before || measure?.after ? 'measured ' : '');
  const line = (from: Call, first: string[] = [], last: string[] = []): string => {
    const inline = measure?.inline ? [measure.inline] : [];
    return spell([...from.head, ...first, ...from.options, ...inline, ...last, ...args], pkg);
  };
  const nested = app.nested.map((folder) => folderPattern(isOwn ? folder : inDir(app.dir, folder)));
  const listed = (keep: string[], command: string): string =>
    onFiles({ keep, skip: [...FIXTURE_PATTERNS, ...nested] }, command, wrappers);
  const tests = testPatterns(app);
  const testsFromHere = isOwn ? tests : tests.map((pattern) => (pattern.startsWith('*') ? pattern : `*/${pattern}`));
  const patterns = { keep: testsFromHere.join('|'), skip: [...FIXTURE_PATTERNS, ...nested].join('|') };
  const all = app.ownFiles.some(javascriptTests.isTest) && isOwn ? call : forgiving(call);
  const asWritten = wrappers + line(all, tool === 'vitest' ? ['run'] : [], isOwn ? call.operands : ['"$@"']);

  if (tool === 'vitest' || tool === 'jest') {
    const [exact, related] = tool === 'vitest' ? ['run', 'related'] : ['--runTestsByPath', '--findRelatedTests'];
    const bare = forgiving(unmeasured(call));
    const command = tool === 'vitest' ? line(bare, ['"$mode"', '--run']) : line(bare, ['"$mode"']);
    const choose = unlessAllMatch(testsFromHere, `*) mode=${related}`);
    return { tests: patterns, whole: asWritten, paths: [`mode=${exact}`, choose, listed(CODE_PATTERNS, command)] };
  }
  const walksEverything = tool === 'node' && call.operands.length === 0 && mayHoldOthers(app);
  const found = app.language === 'typescript' ? [...NODE_TESTS, '*[._-]test.*ts', 'test/*ts'] : NODE_TESTS;
  const paths = listed(testsFromHere, line(unmeasured(call)));
  return {
    whole: isOurs || !isOwn ? paths : walksEverything ? listed(found, line(call)) : asWritten,
    paths: [paths],
    tests: patterns,
    widen: unlessAllMatch(tests, `${CODE_PATTERNS.join('|')}) set --`),
  };
}
