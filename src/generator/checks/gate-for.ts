import { foldersAbove, inDir, isWithin, nameOf, ROOT } from '../../runtime/model/paths.js';
import { findProgram } from '../../runtime/process/find-program.js';
import { dependenciesIn } from '../../runtime/stacks/javascript-workspace.js';
import type { PlannedApp } from '../plan/plan.js';
import { INCIDENTAL } from '../stacks/check-variables.js';
import type { Adopting } from './adopting.js';
import { type Call, checksIn, leavesOf } from './call.js';
import type { PlannedGate } from './fate.js';
import { gateCommand } from './gate-command.js';
import { programOf } from './launchers.js';
import type { Language, OwnCheck } from './own-check.js';

/** The stacks whose install brings a language's tools. */
const INSTALLED_BY: Partial<Record<Language, string[]>> = {
  javascript: ['javascript', 'typescript'],
  python: ['python'],
  ruby: ['ruby', 'rails'],
  php: ['php'],
  jvm: ['maven', 'gradle'],
};
/** Programs that a stack's steps need anyway, and launchers that fetch the tool. */
const WITH_THE_STACK = /^(?:npm|pnpm|yarn|bun|node|npx|pnpx|bunx|python[\d.]*|bundle|go|gofmt|git|sh|bash|test)$/;
const CARGO_OWN = /^cargo (?:fmt|clippy|check|build|doc|test)$/;

function appsAt(cwd: string, { apps, map }: Adopting): PlannedApp[] {
  return apps.filter(({ dir }) => dir === map.ownerOf(cwd) || isWithin(dir, cwd));
}

/** The apps whose install brings the program. */
function installersOf(program: string, check: OwnCheck, at: Adopting): PlannedApp[] {
  const isDependency = (dir: string): boolean =>
    [dir, ...foldersAbove(dir)].some((folder) => Object.hasOwn(dependenciesIn(folder, at.map.files), program));
  return appsAt(check.cwd, at).filter(({ dir, setups }) =>
    [...setups].some(
      ([stack, setup]) =>
        setup.installs?.(program) ??
        (INSTALLED_BY[check.language]?.includes(stack) ||
          (INSTALLED_BY.javascript?.includes(stack) && isDependency(dir))),
    ),
  );
}

/** The programs that the gate needs on the machine, since no install of the repo's brings them. */
function programsNeeded(call: Call, at: Adopting): string[] {
  const checks = checksIn(call);
  const [runner = ''] = call.text.split(' ');
  // These install the tools that their tasks call.
  if (/^(?:tox|nox|hatch)$/.test(runner))
    return installersOf(runner, checks[0] as OwnCheck, at).length > 0 ? [] : [runner];
  const needed = checks.flatMap((check) => {
    const [first = ''] = check.words;
    const plugin = check.tool.startsWith('cargo ') && !CARGO_OWN.test(check.tool) && check.tool.split(' ', 2).join('-');
    const isInRepo = first.includes('/') && !/\/\.?bin\//.test(first);
    return [
      plugin || (isInRepo ? '' : programOf(first)),
      ...('task' in call && call.task?.runner !== 'file' ? [runner] : []),
    ]
      .filter((program) => /^[\w-]+$/.test(program) && !WITH_THE_STACK.test(program))
      .filter(
        (program) =>
          /^(?:make|just|mvn|gradle|uvx?|poetry|pdm|pipx|cargo\S*)$/.test(program) ||
          installersOf(program, check, at).length === 0,
      );
  });
  const helpers = leavesOf(call).flatMap(({ command: { words } }) =>
    /^(?:jq|rg)$/.test(`${words[0]}`) ? `${words[0]}` : [],
  );
  return [...new Set([...needed, ...helpers])].filter((program) => program !== 'cargo');
}

/** Two calls of these tools in one project overwrite each other's files. */
function sharesBuildFolder({ language }: OwnCheck): boolean {
  return language === 'jvm' || language === 'dotnet';
}

/** What has to be installed or built before it runs. */
function needsOf(call: Call, at: Adopting, precedesApps: boolean): string[] {
  const checks = checksIn(call);
  const stacksFor = ({ language, via }: OwnCheck): string[] => [
    ...(INSTALLED_BY[language] ?? [language]),
    ...(via.some(({ runner }) => runner === 'script') ? ['javascript', 'typescript'] : []),
  ];
  const stacks = new Set(checks.flatMap(stacksFor));
  const apps = appsAt(call.cwd, at).filter(
    (app) =>
      app.stacks.some((stack) => stacks.has(stack)) ||
      checks.some((check) => installersOf(check.tool, check, at).includes(app)),
  );
  // Types, tests and the linters of packages read what the members build.
  const readsBuilds = checks.some(
    ({ language, kind, files }) => language === 'javascript' && !files && kind !== 'format' && kind !== 'generate',
  );
  const lastStep = checks.some(sharesBuildFolder) ? 'test' : readsBuilds ? 'build' : undefined;
  const step = (!precedesApps && lastStep) || 'dependencies';
  if (apps.length > 2 && apps.length === appsAt(call.cwd, at).length) return [`${inDir(call.cwd, '**')}:${step}`];
  return apps.map(({ dir }) => `${dir}:${step}`);
}

function nameFor(call: Call): string {
  const [check] = checksIn(call);
  const task =
    'task' in call && call.task && !/ |^default$/.test(call.task.name)
      ? nameOf(call.task.name).replace(/\.sh$/, '')
      : undefined;
  const stem = task ?? check?.tool.replace(/(?<!cargo) (?:run|(?:--)?check)$/, '') ?? 'assertion';
  return `${call.cwd === ROOT ? '' : `${nameOf(call.cwd)}-`}${stem}`.replace(/[^\p{L}\p{N}_.-]+/gu, '-');
}

/** The variables that the repo sets for it, and that can change its verdict. */
export function envOf({ env }: Pick<Call, 'env'>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).filter(
      ([name, value]) => !INCIDENTAL.test(name) && !/\$|@checkout/.test(value) && value !== '',
    ),
  );
}

/** The globs of a hook that is handed its files. Those of another only start it, and it may read any file. */
export function filesOf(call: Call): string[] | undefined {
  return call.text.includes('{files}') ? leavesOf(call)[0]?.command.files : undefined;
}

/** The gate that runs a call as the repo does, and the first program that this machine lacks for it. */
export function gateFor(call: Call, at: Adopting, precedesApps: boolean): { entry: PlannedGate; missing?: string } {
  const requires = programsNeeded(call, at);
  const [needs, env] = [needsOf(call, at, precedesApps), envOf(call)];
  // The inputs of an app that it needs are among its own.
  const owner = at.map.ownerOf(call.cwd);
  const staysInApp =
    owner !== undefined && needs.some((need) => need.startsWith(`${owner}:`)) && !call.text.includes('..');
  const entry: PlannedGate = {
    name: nameFor(call),
    run: gateCommand(call, at.map.files),
    ...(call.cwd !== ROOT && { cwd: call.cwd }),
    paths: filesOf(call) ?? [staysInApp ? inDir(owner, '**') : '**'],
    ...(needs.length > 0 && { needs }),
    ...(requires.length > 0 && { requires }),
    ...(checksIn(call).some(sharesBuildFolder) && { lock: 'build-folder' }),
    ...(Object.keys(env).length > 0 && { env }),
  };
  return { entry, missing: requires.find((program) => !findProgram(program, at.map.root)) };
}
