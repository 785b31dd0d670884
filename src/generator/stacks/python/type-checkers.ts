import { parentOf } from '../../../runtime/model/paths.js';
import { pythonTests } from '../../../runtime/stacks/python-tests.js';
import { compileall } from '../../../runtime/tools/python/compileall.js';
import { TYPE_CHECKERS } from '../../../runtime/tools/python/index.js';
import type { TypeChecker } from '../../../runtime/tools/python/kinds.js';
import { type Part, type PythonApp, settingOf } from './app.js';

/** Options for a report, a server or a download, none of which a gate wants. */
const NOT_FOR_A_GATE = /^(?:-w$|--(?:watch|outputjson|install-types|non-interactive|junit|.*-report))/;

/** The top folders and files of the product. */
function sourceRoots(app: PythonApp): string[] {
  const roots = new Set(app.modules.filter(pythonTests.isSource).map((path) => path.replace(/\/.*/, '')));
  return roots.size > 0 ? [...roots].sort() : ['.'];
}

function commandOf(app: PythonApp, tool: TypeChecker): { argv: string[]; why: string } {
  const [program] = tool.commands;
  const config = tool.configs.map((name) => app.config(name)).find(Boolean);
  // The others check part of the app, or use the tool for something else.
  const call = app.calls(program).find(({ options }) => !/--verifytypes|--createstub/.test(options.join()));
  const options = call?.options.filter(([name = '']) => !NOT_FOR_A_GATE.test(name)).flat() ?? [];
  const isOwnConfig = config !== undefined && parentOf(config.path) === app.dir;
  const namesFiles =
    options.some((option) => /^(?:-[pm]|--package|--module)$/.test(option)) ||
    (isOwnConfig && (tool.fileSettings?.some((key) => settingOf(config, key)) ?? true));
  const targets = call?.targets.length ? call.targets : namesFiles ? [] : sourceRoots(app);
  const nested = targets.includes('.') ? app.context.nestedIn(app.dir) : [];
  const exclusions = nested.flatMap((folder) => tool.leaveOut?.(folder) ?? []);
  return {
    argv: [program, ...options, ...exclusions, ...targets],
    why: call ? `${call.source} runs it` : config ? `${config.path} configures it` : 'the app depends on it',
  };
}

export function typeCheckers(app: PythonApp): Part<string[][]> {
  const declared = TYPE_CHECKERS.filter(({ commands: [program] }) => app.declared.has(program));
  const called = declared.filter(({ commands: [program] }) => app.calls(program).length > 0);
  const tools = app.modules.length === 0 ? [] : called.length > 0 ? called : declared;
  const commands = tools.map((tool) => ({ tool, ...commandOf(app, tool) }));
  const isIsolated = (id: string) => TYPE_CHECKERS.some((tool) => tool.commands[0] === id && !declared.includes(tool));
  return {
    values: commands.map(({ argv }) => argv),
    choices: [
      { step: 'build', tool: compileall.name, why: 'it comes with Python' },
      ...commands.map(({ tool, why }) => ({ step: 'build' as const, tool: tool.name, why })),
    ],
    missing: [],
    notes: app.hooks
      .filter(({ id }) => isIsolated(id))
      .map(({ id }) => `${id} is left to pre-commit, which gives it an environment of its own`),
  };
}
