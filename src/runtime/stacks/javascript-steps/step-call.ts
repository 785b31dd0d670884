import { posix } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf, UserError } from '../../model/user-error.js';
import { type AppFacts, type Manager, pathFrom } from './package.js';

/** The function of `bin/_lib/javascript.sh` that a step script calls. */
export const STEP_FUNCTION = 'package_script';

const SCRIPTS = ['format', 'lint', 'typecheck', 'build', 'typecheck build', 'test'] as const;

/** The package scripts that a step asks for. */
export interface ScriptChoice {
  scripts: (typeof SCRIPTS)[number];
  /** A script's name, and any arguments. It runs in place of those with the usual names. */
  script?: string;
  /** That script is the workspace root's. */
  isAtRoot?: boolean;
  /** In an app with no script of a usual name, the root's or a tool stands in. */
  hasFallback?: boolean;
}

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
  script: { type: 'string' },
  'root-script': { type: 'string' },
  'no-fallback': { type: 'boolean' },
  gradual: { type: 'boolean' },
  'no-new-tools': { type: 'boolean' },
} as const;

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
  return new UserError(`${STEP_FUNCTION}: ${problem}. Fix the step's script`);
}

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw wrongCall(messageOf(error).replace(/\. .*/s, ''));
  }
}

/** Reads the arguments of the function: the names of scripts, the flags above, and paths. */
export function readCall(args: string[], dir: string): { choice: ScriptChoice; facts: AppFacts; paths: string[] } {
  const { values, positionals } = parse(args);
  const names = positionals.filter((word) => /^\w+$/.test(word));
  const scripts = SCRIPTS.find((known) => known === names.join(' '));
  if (!scripts) throw wrongCall(`expected one of: ${SCRIPTS.join(', ')}`);
  const manager = MANAGERS.get(values.manager ?? 'npm');
  if (!manager) throw wrongCall(`--manager is one of: ${[...MANAGERS.keys()].join(', ')}`);
  const facts: AppFacts = {
    language: values.typescript ? 'typescript' : 'javascript',
    manager,
    workspaceRoot: values.workspace && posix.join(dir, values.workspace, '.'),
    isGradual: values.gradual ?? false,
    getsNoTools: values['no-new-tools'] ?? false,
  };
  const atRoot = values['root-script'];
  const choice = { scripts, script: atRoot ?? values.script, isAtRoot: !!atRoot, hasFallback: !values['no-fallback'] };
  return { choice, facts, paths: positionals.slice(names.length) };
}
