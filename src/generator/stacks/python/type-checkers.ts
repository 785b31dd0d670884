import { isWithin, parentOf, ROOT } from '../../../runtime/model/paths.js';
import { pythonTests } from '../../../runtime/stacks/python-tests.js';
import { TYPE_CHECKERS } from '../../../runtime/tools/python/index.js';
import type { TypeChecker } from '../../../runtime/tools/python/kinds.js';
import { areSame, exportable, variablesOf } from '../check-variables.js';
import type { Invocation } from '../invocations.js';
import { type Part, type PythonApp, programOf, settingOf } from './app.js';

/** Options for a report, a server or a download, none of which a gate wants. */
const NOT_FOR_A_GATE =
  /^(?:-w$|--(?:watch|outputjson|output-format|install-types|non-interactive|junit|pretty|(?:no-)?color|.*-report))/;
const VARIABLES = /^(?:MYPY|PYRIGHT|PYTHONPATH|DJANGO_)/;

interface TypeCheck {
  tool: TypeChecker;
  options: string[];
  targets: string[];
  variables: string[];
  why: string;
}

export interface TypeCommands {
  typeChecks: string[][];
  typeVariables: string[];
}

const optionsOf = ({ options }: Invocation): string[] =>
  options.filter(([name = '']) => !NOT_FOR_A_GATE.test(name)).flat();

/** The top folders and files of the product. */
function sourceRoots(app: PythonApp): string[] {
  const roots = new Set(app.modules.filter(pythonTests.isSource).map((path) => path.replace(/\/.*/, '')));
  return roots.size > 0 ? [...roots].sort() : ['.'];
}

/** Whether a step in the app's folder can make this call. With no paths, its files depend on where it starts. */
function isPortable(app: PythonApp, { check, targets, options, isKnown, onlyChanged }: Invocation): boolean {
  const isPlain = isKnown && !onlyChanged && !/--verifytypes|--createstub/.test(options.join());
  return isPlain && (check.cwd === app.dir || (targets.length > 0 && isWithin(app.dir, check.cwd)));
}

function called(app: PythonApp, tool: TypeChecker): TypeCheck | [] {
  const calls = app.calls(tool.commands[0]).filter((call) => isPortable(app, call));
  const [first] = calls.toSorted(
    (a, b) => optionsOf(a).length - optionsOf(b).length || a.targets.length - b.targets.length,
  );
  if (!first) return [];
  return {
    tool,
    options: optionsOf(first),
    targets: first.targets,
    variables: exportable(variablesOf(first.check, VARIABLES), first.check, app.dir),
    why: `${first.check.source} runs it`,
  };
}

/** It judges the whole app, so where no check runs it, it must be configured or the app be new. */
function unasked(app: PythonApp, tool: TypeChecker): TypeCheck | [] {
  const config = tool.configs.map((name) => app.config(name)).find(Boolean);
  const isWanted = config ? !app.checks.hasCi : app.checks.defaultScope() === 'all files';
  if (!isWanted || !app.declared.has(programOf(tool))) return [];
  const isOwnConfig = config !== undefined && parentOf(config.path) === app.dir;
  const namesFiles = isOwnConfig && (tool.fileSettings?.some((key) => settingOf(config, key)) ?? true);
  const why = config ? `${config.path} configures it` : 'the app depends on it';
  return { tool, options: [], targets: namesFiles ? [] : sourceRoots(app), variables: [], why };
}

function argvOf(app: PythonApp, { tool, options, targets }: TypeCheck): string[] {
  const nested = targets.includes(ROOT) ? app.context.nestedIn(app.dir) : [];
  return [
    ...tool.commands[0].split(' '),
    ...options,
    ...nested.flatMap((folder) => tool.leaveOut?.(folder) ?? []),
    ...targets,
  ];
}

export function typeCheckers(app: PythonApp): Part<TypeCommands> {
  const tools = app.modules.length > 0 ? TYPE_CHECKERS : [];
  const own = tools.flatMap((tool) => called(app, tool));
  const checks = own.length > 0 ? own : tools.flatMap((tool) => unasked(app, tool));
  const typeVariables = checks[0]?.variables ?? [];
  return {
    values: { typeChecks: checks.map((check) => argvOf(app, check)), typeVariables },
    choices: checks.map(({ tool, why }) => ({ step: 'build', tool: tool.name, why })),
    missing: [],
    undeclared: own.map(({ tool }) => programOf(tool)).filter((name) => !app.declared.has(name)),
    standsFor: (check) =>
      checks.some(({ tool, options, targets }) => {
        const call = app.reader.read(check, tool.commands[0]);
        if (!call || !isPortable(app, call)) return false;
        return (
          areSame(optionsOf(call), options) &&
          areSame(call.targets, targets) &&
          areSame(variablesOf(check, VARIABLES), typeVariables)
        );
      }),
  };
}
