import { parentOf } from '../../../runtime/model/paths.js';
import { pythonTests } from '../../../runtime/stacks/python-tests.js';
import { type Part, type PythonApp, settingOf } from './app.js';

const TYPE_CHECKERS = ['mypy', 'basedpyright', 'pyright'];
/** Options for a report, a server or a download, none of which a gate wants. */
const NOT_FOR_A_GATE = /^(?:-w$|--(?:watch|outputjson|install-types|non-interactive|junit|.*-report))/;

/** The top folders and files of the product. */
function sourceRoots(app: PythonApp): string[] {
  const roots = new Set(app.modules.filter(pythonTests.isSource).map((path) => path.replace(/\/.*/, '')));
  return roots.size > 0 ? [...roots].sort() : ['.'];
}

function commandOf(app: PythonApp, program: string): { argv: string[]; why: string } {
  const config = app.config(program) ?? (program === 'basedpyright' ? app.config('pyright') : undefined);
  // The others check part of the app, or use the tool for something else.
  const call = app.calls(program).find(({ options }) => !/--verifytypes|--createstub/.test(options.join()));
  const options = call?.options.filter(([name = '']) => !NOT_FOR_A_GATE.test(name)).flat() ?? [];
  const isOwnConfig = config !== undefined && parentOf(config.path) === app.dir;
  const namesFiles =
    options.some((option) => /^(?:-[pm]|--package|--module)$/.test(option)) ||
    (isOwnConfig && (program !== 'mypy' || ['files', 'packages', 'modules'].some((key) => settingOf(config, key))));
  const targets = call?.targets.length ? call.targets : namesFiles ? [] : sourceRoots(app);
  const nested = program === 'mypy' && targets.includes('.') ? app.context.nestedIn(app.dir) : [];
  const exclusions = nested.flatMap((folder) => ['--exclude', `^${folder.replace(/[^\w/-]/g, '\\$&')}/`]);
  return {
    argv: [program, ...options, ...exclusions, ...targets],
    why: call ? `${call.source} runs it` : config ? `${config.path} configures it` : 'the app depends on it',
  };
}

export function typeCheckers(app: PythonApp): Part<{ programs: string[]; commands: string[][] }> {
  const declared = TYPE_CHECKERS.filter((program) => app.declared.has(program));
  const called = declared.filter((program) => app.calls(program).length > 0);
  const programs = app.modules.length === 0 ? [] : called.length > 0 ? called : declared;
  const commands = programs.map((program) => ({ program, ...commandOf(app, program) }));
  const isolated = app.hooks.filter(({ id }) => TYPE_CHECKERS.includes(id) && !declared.includes(id));
  return {
    values: { programs, commands: commands.map(({ argv }) => argv) },
    choices: [
      { step: 'build', tool: 'compileall', why: 'it comes with Python' },
      ...commands.map(({ program, why }) => ({ step: 'build' as const, tool: program, why })),
    ],
    missing: [],
    notes: isolated.map(({ id }) => `${id} is left to pre-commit, which gives it an environment of its own`),
  };
}
