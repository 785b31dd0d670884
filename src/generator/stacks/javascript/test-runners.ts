import { inDir } from '../../../runtime/model/paths.js';
import { javascriptTests } from '../../../runtime/stacks/javascript-tests.js';
import { MANIFEST } from '../../../runtime/stacks/javascript-workspace.js';
import { CODE_PATTERNS, FIXTURE_PATTERNS, folderPattern, onFiles } from './file-patterns.js';
import { foldersInReach, type Package, type PackageApp } from './package.js';
import { WATCH_FLAG } from './script-commands.js';
import { type Exclusion, leavingOut, mayHoldOthers, spell } from './step.js';
import type { Measure } from './test-coverage.js';
import { type TestCall, type TestRunner, without } from './tool-call.js';

const NAMED_TESTS = ['*[._-]test.*[jt]s', '*[._-]spec.*[jt]s', '*[._-]test.[jt]sx', '*[._-]spec.[jt]sx'];
/** What `node --test` finds by itself. */
const NODE_TESTS = ['*[._-]test.*js', 'test.*js', '*/test.*js', 'test-*js', '*/test-*js', 'test/*js', '*/test/*js'];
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

export function oneShot(call: TestCall): TestCall {
  const options = without(
    without(call.options, WATCH_FLAG),
    call.tool === 'vitest' ? /^(?:run|watch|dev|-w|--run|--ui)$/ : /^-w$/,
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

function forgiving(call: TestCall): TestCall {
  const flag = WITHOUT_TESTS[call.tool];
  return !flag || call.options.includes(flag) ? call : { ...call, options: [...call.options, flag] };
}

function unlessAllMatch(patterns: string[], otherwise: string): string {
  return `for path; do\n  case \${path#./} in ${patterns.join('|')}) ;; ${otherwise} ;; esac\ndone`;
}

/** `isOurs` is for `node --test` where we chose it: it is handed the tests, since it knows too few of their names. */
export function runnerLines(
  call: TestCall,
  pkg: Package,
  app: PackageApp,
  measure?: Measure,
  isOurs = false,
): RunnerLines {
  const { tool } = call;
  const isOwn = pkg.dir === app.dir;
  const place = isOwn ? app : { dir: pkg.dir, nested: [] };
  const { args, wrapper } = leavingOut(place, exclusionOf(tool, runnerSettings(pkg)));
  const measured = measure && !measure.isDirect ? 'measured ' : '';
  const line = (from: TestCall, first: string[] = [], last: string[] = []): string =>
    spell([...from.head, ...first, ...from.options, ...last], pkg);
  const suite = measure?.adapt?.(call, 'whole') ?? call;
  const part = measure?.adapt?.(call, 'part') ?? call;
  const nested = app.nested.map((folder) => folderPattern(isOwn ? folder : inDir(app.dir, folder)));
  const listed = (keep: string[], command: string, wrappers = measured): string =>
    onFiles({ keep, skip: [...FIXTURE_PATTERNS, ...nested] }, command, wrappers);
  const tests = testPatterns(app);
  const testsFromHere = isOwn ? tests : tests.map((pattern) => (pattern.startsWith('*') ? pattern : `*/${pattern}`));
  const patterns = { keep: testsFromHere.join('|'), skip: [...FIXTURE_PATTERNS, ...nested].join('|') };
  const all = app.ownFiles.some(javascriptTests.isTest) && isOwn ? suite : forgiving(suite);
  const operands = [...(isOwn ? call.operands : ['"$@"']), ...args];
  const asWritten = wrapper + measured + line(all, tool === 'vitest' ? ['run'] : [], operands);

  if (tool === 'vitest' || tool === 'jest') {
    const [exact, related] = tool === 'vitest' ? ['run', 'related'] : ['--runTestsByPath', '--findRelatedTests'];
    const bare = forgiving(part);
    // Vitest matches a path anywhere in a name, so also in a worktree. Jest's `$mode` ends a flag that takes a list.
    const run =
      tool === 'vitest'
        ? listed(CODE_PATTERNS, line(bare, ['"$mode"', '--run'], args), wrapper + measured)
        : listed(CODE_PATTERNS, line(bare, [], ['"$mode"']));
    const choose = unlessAllMatch(testsFromHere, `*) mode=${related}`);
    return { tests: patterns, whole: asWritten, paths: [`mode=${exact}`, choose, run] };
  }
  const walksEverything = tool === 'node' && call.operands.length === 0 && mayHoldOthers(app);
  const found = app.language === 'typescript' ? [...NODE_TESTS, '*[._-]test.*ts', 'test/*ts'] : NODE_TESTS;
  const paths = listed(testsFromHere, line(part));
  return {
    whole: isOurs || !isOwn ? paths : walksEverything ? listed(found, line(suite)) : asWritten,
    paths: [paths],
    tests: patterns,
    widen: unlessAllMatch(tests, `${CODE_PATTERNS.join('|')}) set --`),
  };
}
