import { resolve } from 'node:path';
import { WHOLE_TREE } from '../../fingerprint/gate-inputs.js';
import type { Workspace } from '../../fingerprint/workspace.js';
import { type Check, timeoutOf } from '../../model/check.js';
import { digestOf } from '../../model/digest.js';
import { UserError } from '../../model/user-error.js';
import { capture } from '../../process/capture.js';
import { findProgram } from '../../process/find-program.js';
import { makeRules } from '../../stacks/makefile.js';
import { statOf, tryRead } from '../../state/disk.js';
import { MemoTable } from '../../state/memo.js';
import { stampOf } from '../../state/stamp.js';
import type { Settings } from './settings.js';
import { contentOf } from './turn.js';

const LISTING_TIMEOUT_MS = 30_000;

const CATEGORIES = [
  {
    name: 'code',
    files: /\.(pyi?|[cm]?[jt]s|[jt]sx|rs|go|[ch]|cc|hh|[ch]pp|[ch]xx|java|kts?|rb|swift)$/i,
    targets: ['check-fmt', 'lint', 'typecheck'],
  },
  { name: 'markdown', files: /\.(mdx?|markdown)$/i, targets: ['markdownlint', 'nixie'] },
];

/** In order of preference. */
const DRIVERS = [
  { name: 'netsuke', files: ['Netsukefile'], verb: 'build' },
  { name: 'make', files: ['GNUmakefile', 'makefile', 'Makefile'], verb: '--no-print-directory' },
] as const;

export interface TargetPlan {
  driver: string;
  categories: string[];
  requested: string[];
  /** The requested targets that the driver has. */
  present: string[];
  checks: Check[];
}

function fileOf(root: string, names: readonly string[]): string | undefined {
  return names.find((name) => statOf(`${root}/${name}`));
}

type Driver = (typeof DRIVERS)[number] & { file: string; program: string; path: string };

function chooseDriver(root: string, settings: Settings): Driver | undefined {
  let missing: string | undefined;
  for (const driver of DRIVERS.filter(({ name }) => settings.driver === 'auto' || settings.driver === name)) {
    const { name, files } = driver;
    const file = fileOf(root, files);
    const program = settings.programs[name];
    const path = findProgram(program, root);
    if (file && path) return { ...driver, file, program, path };
    if (file)
      missing ??= `${file} needs ${program}, which was not found. Install it, or set POST_TURN_${name.toUpperCase()}_BIN`;
    else if (settings.driver === name)
      missing = `POST_TURN_BUILD_DRIVER is ${name}, but the repo has no ${files.at(-1)}`;
  }
  if (missing) throw new UserError(`no build driver: ${missing}`);
  return undefined;
}

function makeTargets(root: string, makefile: string): string[] {
  return makeRules(makefile, (path) => tryRead(resolve(root, path))).map(({ target }) => target);
}

async function netsukeTargets(workspace: Workspace, program: string): Promise<string[]> {
  const { root, stateDir } = workspace.repo;
  const memo = new MemoTable(stateDir, 'netsuke', 1);
  const key = `${contentOf(workspace)} ${stampOf(statOf(program))}`;
  if (memo.get(key) === undefined) {
    const ask = (...args: string[]) =>
      capture([program, ...args], { cwd: root, detached: true, timeoutMs: LISTING_TIMEOUT_MS });
    const first = await ask('generate');
    // Before 0.1.0-beta1 the command had another name.
    const { code, stdout } = first.code ? await ask('manifest', '-') : first;
    if (code !== 0) throw new UserError(`netsuke generate failed. Fix Netsukefile\n${first.stderr.trim()}`);
    memo.set(key, `${stdout}`.match(/(?<=^build )[^:|\n]+/gm)?.join(' ') ?? '');
    memo.save();
  }
  return `${memo.get(key)}`.split(' ');
}

/** The Make or Netsuke checks for these changed paths. */
export async function planTargets(
  workspace: Workspace,
  settings: Settings,
  changedPaths: () => string[],
): Promise<TargetPlan | undefined> {
  const { root } = workspace.repo;
  // Listing the paths of a large repo takes time, and most repos have no driver's file.
  if (settings.driver === 'auto' && !DRIVERS.some(({ files }) => fileOf(root, files))) return undefined;
  const paths = changedPaths();
  const categories = CATEGORIES.filter(({ files }) => paths.some((path) => files.test(path)));
  const driver = categories.length > 0 && chooseDriver(root, settings);
  if (!driver) return undefined;
  const known = driver.name === 'make' ? makeTargets(root, driver.file) : await netsukeTargets(workspace, driver.path);
  const has = (target: string): boolean => known.includes(target);
  const checks: Check[] = [];
  for (const { name, targets } of categories.filter((category) => category.targets.some(has))) {
    const argv = [driver.program, driver.verb, ...targets.filter(has)];
    checks.push({
      id: `${driver.name}:${name}`,
      kind: 'target',
      inputs: {
        ...WHOLE_TREE,
        settings: digestOf(argv),
        files: [driver.file],
        variables: ['MAKEFLAGS'],
        tools: [{ name: driver.program, versionArgs: [] }],
      },
      steps: [{ name: driver.name, argv, cwd: root, timeoutSeconds: timeoutOf() }],
    });
  }
  const requested = categories.flatMap(({ targets }) => targets);
  return {
    driver: driver.name,
    categories: categories.map(({ name }) => name),
    requested,
    present: requested.filter(has),
    checks,
  };
}
