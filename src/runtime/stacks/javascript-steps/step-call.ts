import { posix } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf, UserError } from '../../model/user-error.js';
import { buildStep } from './build-step.js';
import { type AppFacts, type Manager, type PackageApp, pathFrom } from './package.js';
import { sourceSteps } from './source-steps.js';
import type { StepPlan } from './step-plan.js';
import { testStep } from './test-step.js';

/** The function of `bin/_lib/javascript.sh` that a step script calls. */
export const STEP_FUNCTION = 'package_script';

const PLANNERS = {
  format: (app) => sourceSteps(app).format,
  lint: (app) => sourceSteps(app).lint,
  typecheck: (app) => buildStep(app, false),
  'typecheck build': (app) => buildStep(app, true),
  test: testStep,
} satisfies Record<string, (app: PackageApp) => StepPlan>;

/** The package scripts that a step asks for. */
export type Scripts = keyof typeof PLANNERS;

const plain = (name: Manager['name']): Manager => ({ name, isBerry: false, isPlugAndPlay: false });
const MANAGERS = new Map<string, Manager>([
  ...(['npm', 'pnpm', 'yarn', 'bun'] as const).map((name) => [name, plain(name)] as const),
  ['yarn-berry', { name: 'yarn', isBerry: true, isPlugAndPlay: false }],
  ['yarn-pnp', { name: 'yarn', isBerry: true, isPlugAndPlay: true }],
]);

const OPTIONS = {
  typescript: { type: 'boolean' },
  manager: { type: 'string' },
  workspace: { type: 'string' },
  gradual: { type: 'boolean' },
  'no-new-tools': { type: 'boolean' },
} as const;

export function planStep(scripts: Scripts, app: PackageApp): StepPlan {
  return PLANNERS[scripts](app);
}

/** The flags by which the script of the app in `dir` states these facts. None needs quotes: a workspace is above it. */
export function flagsFor(facts: AppFacts, dir: string): string[] {
  const { language, manager, workspaceRoot, isGradual, getsNoTools } = facts;
  const managerName = manager.isPlugAndPlay ? 'yarn-pnp' : manager.isBerry ? 'yarn-berry' : manager.name;
  return [
    ...(language === 'typescript' ? ['--typescript'] : []),
    ...(managerName === 'npm' ? [] : [`--manager=${managerName}`]),
    ...(workspaceRoot ? [`--workspace=${pathFrom(dir, workspaceRoot)}`] : []),
    ...(isGradual ? ['--gradual'] : []),
    ...(getsNoTools ? ['--no-new-tools'] : []),
  ];
}

function wrongCall(problem: string): UserError {
  return new UserError(`${STEP_FUNCTION}: ${problem}. Mend the step's script`);
}

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw wrongCall(messageOf(error).replace(/\. .*/s, ''));
  }
}

/** Reads the arguments of the function: the names of scripts, the flags above, and paths. */
export function readCall(args: string[], dir: string): { scripts: Scripts; facts: AppFacts; paths: string[] } {
  const { values, positionals } = parse(args);
  const names = positionals.filter((word) => /^\w+$/.test(word));
  const scripts = names.join(' ');
  if (!Object.hasOwn(PLANNERS, scripts)) throw wrongCall(`expected one of: ${Object.keys(PLANNERS).join(', ')}`);
  const manager = MANAGERS.get(values.manager ?? 'npm');
  if (!manager) throw wrongCall(`--manager is one of: ${[...MANAGERS.keys()].join(', ')}`);
  const facts: AppFacts = {
    language: values.typescript ? 'typescript' : 'javascript',
    manager,
    workspaceRoot: values.workspace && posix.join(dir, values.workspace, '.'),
    isGradual: values.gradual ?? false,
    getsNoTools: values['no-new-tools'] ?? false,
  };
  return { scripts: scripts as Scripts, facts, paths: positionals.slice(names.length) };
}
