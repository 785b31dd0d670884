import { inDir, isWithin } from '../../../runtime/model/paths.js';
import { stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import { FORMATTERS, IMPORT_SORTERS, LINTERS, STRICT_LINTERS } from '../../../runtime/tools/python/index.js';
import type { SourceTool } from '../../../runtime/tools/python/kinds.js';
import { ruffCheck, ruffFormat } from '../../../runtime/tools/python/ruff.js';
import type { FileCommand, ToolChoice } from '../detector.js';
import { excluding, leftOut } from '../left-out.js';
import { type Part, type PythonApp, settingOf } from './app.js';
import { PRE_COMMIT } from './pre-commit.js';
import { ruffConfig } from './ruff-config.js';

export interface SourceCommands {
  format: FileCommand[];
  lint: FileCommand[];
}

interface Use {
  tool: SourceTool;
  why: string;
  /** What follows the program. */
  args: string[];
  /** Patterns for what the repo keeps from this tool. */
  leftOut: string[];
  requirement: string;
  /** The repo lets it rewrite files. */
  fixes: boolean;
}

/** Options that choose between reading and writing, or how to report. The step decides those. */
const MODE =
  /^(?:-[cdiqrv]$|--(?:check|diff|(?:no-|unsafe-|show-)?fix|exit-|in-place|recursive|quiet|verbose|watch|output-format|force-exclude$|no-cache|filter-files))/;

const programOf = (tool: SourceTool): string => tool.commands[0].replace(/ .*/, '');

/** The values that the command line, or else the tool's configuration, has for these keys. */
function settingsOf(app: PythonApp, program: string, options: string[], keys: string[]): string[] {
  return keys.flatMap((key) => {
    const typed = new RegExp(`(?:^|\0)--${key}[=\0]([^\0]+)`).exec(options.join('\0'))?.[1];
    return typed ?? settingOf(app.config(program), key) ?? [];
  });
}

/** How the app's own habits call a tool. `why` is empty when nothing in the repo runs it. */
function useOf(app: PythonApp, tool: SourceTool): Use {
  const program = programOf(tool);
  const calls = app.calls(tool.commands[0]);
  const hook = app.hooks.find(({ id }) => tool.hook.test(id));
  // A call that cannot fail, or a pass for imports alone, is not the repo's bar.
  const rank = (options: string[][]): number => Number(/--exit-zero|--select[,=]I(,|$)/.test(options.join()));
  const [call] = calls.toSorted((a, b) => rank(a.options) - rank(b.options));
  const options = (call?.options ?? hook?.args.map((word) => [word]) ?? []).filter(([name = '']) => !MODE.test(name));
  const included = tool.includeSetting ? stringsAt(app.config(program)?.table, tool.includeSetting) : [];
  const wanted = included.map((glob) => glob.replace(/(^|\/)[^/]*[*?[{].*/, '') || '.');
  const targets = calls.flatMap((each) => (each.targets.length > 0 ? each.targets : ['.']));
  const inAny = (folders: string[], path: string): boolean => folders.some((folder) => isWithin(path, folder));
  const covered = (path: string): boolean =>
    (call ? inAny(targets, path) : (hook?.covers(inDir(app.dir, path)) ?? true)) &&
    (wanted.length === 0 || inAny(wanted, path));
  const exclusions = tool.exclusions?.((...keys) => settingsOf(app, program, options.flat(), keys)) ?? {};
  const source = call?.source ?? (hook && PRE_COMMIT);
  return {
    tool,
    why: source ? `${source} runs it` : '',
    args: [...tool.commands[0].split(' ').slice(1), ...tool.options, ...options.flat(), ...(exclusions.options ?? [])],
    leftOut: [...leftOut(app.modules, covered).map(excluding), ...(exclusions.globs ?? []).map((glob) => `!${glob}`)],
    requirement: hook?.version ? `${program}==${hook.version}` : program,
    fixes: [...calls.flatMap((each) => each.options.flat()), ...(hook?.args ?? [])].some((word) => /^--fix/.test(word)),
  };
}

/** The tools that the repo runs. Failing that, those that it configures; failing that, those that it installs. */
function inUse(app: PythonApp, tools: SourceTool[]): Use[] {
  const uses = tools.map((tool) => useOf(app, tool));
  const configured = ({ tool }: Use): string | undefined => {
    const config = app.config(programOf(tool));
    return config && (tool !== ruffFormat || valueAt(config.table, 'format'))
      ? `${config.path} configures it`
      : undefined;
  };
  const declared = ({ tool }: Use): string | undefined =>
    tool !== ruffFormat && app.declared.has(programOf(tool)) ? 'the app depends on it' : undefined;
  const byReason = [({ why }: Use) => why, configured, declared].map((reason) =>
    uses.map((use) => ({ ...use, why: reason(use) ?? '' })).filter(({ why }) => why),
  );
  return byReason.find((found) => found.length > 0) ?? [];
}

function commandOf(app: PythonApp, { tool, args, leftOut }: Use, mode: string[] = []): FileCommand {
  const notebooks = tool.readsNotebooks && app.paths.some((path) => path.endsWith('.ipynb')) ? ['*.ipynb'] : [];
  return {
    patterns: ['*.py', '*.pyi', ...notebooks, ...leftOut],
    argv: [app.installed(programOf(tool)), ...args, ...mode],
    onlyChanged: false,
  };
}

export function sourceTools(app: PythonApp): Part<SourceCommands> & { configFiles: Record<string, string> } {
  const { mayAddTools } = app.context;
  const hasRuff = app.declared.has('ruff') || app.config('ruff') !== undefined;
  const formatters = inUse(app, FORMATTERS).slice(0, 1);
  const linters = [...inUse(app, LINTERS), ...STRICT_LINTERS.map((tool) => useOf(app, tool)).filter(({ why }) => why)];
  const isRuffNew = !hasRuff && ![...formatters, ...linters].some(({ tool }) => programOf(tool) === 'ruff');
  const orRuff = (own: Use[], tool: SourceTool, kind: string): Use[] => {
    const why = isRuffNew ? `the app has no ${kind}` : 'the app uses Ruff';
    return own.length > 0 ? own : [{ ...useOf(app, tool), why }];
  };
  const available = (use: Use): boolean => mayAddTools || app.declared.has(programOf(use.tool));
  // Settings for isort are often all that is left of it once Ruff sorts the imports.
  const sorters = inUse(app, IMPORT_SORTERS).filter(
    ({ why, tool }) => why.endsWith('runs it') || app.declared.has(programOf(tool)),
  );
  const format = [...sorters, ...orRuff(formatters, ruffFormat, 'formatter')].filter(available);
  const lint = orRuff(linters, ruffCheck, 'linter').filter(available);
  const all = [...format, ...lint];

  const fixesByDefault = (tool: SourceTool): boolean => settingOf(app.config(programOf(tool)), 'fix') === 'true';
  const fixers = lint.filter(({ tool, fixes }) => tool.modes && (fixes || fixesByDefault(tool)));
  const isAdded = ({ tool }: Use): boolean => !app.declared.has(programOf(tool));
  const choices = (name: ToolChoice['step'], uses: Use[]): ToolChoice[] =>
    uses.length > 0
      ? uses.map((use) => ({
          step: name,
          tool: use.tool.name,
          why: use.why + (isAdded(use) ? ', so it is added' : ''),
        }))
      : [{ step: name, tool: 'nothing', why: 'the app installs no tool for it, and none may be added' }];
  const addsRuff = isRuffNew && all.some(({ tool }) => programOf(tool) === 'ruff');
  // A pinned version wins over the same tool unpinned.
  const lacking = all.filter(isAdded);
  const pinnedLast = lacking.toSorted((a, b) => a.requirement.length - b.requirement.length);
  return {
    values: {
      format: [...fixers, ...format].map((use) => commandOf(app, use, use.tool.modes?.fixes)),
      lint: lint.map((use) => commandOf(app, use, use.tool.modes?.reports)),
    },
    choices: [...choices('format', format), ...choices('lint', lint)],
    missing: [...new Map(pinnedLast.map((use) => [programOf(use.tool), use.requirement])).values()],
    notes:
      formatters.length === 0 && format.some(({ tool }) => tool === ruffFormat)
        ? ['the first run formats the code, which has had no formatter']
        : [],
    configFiles: addsRuff
      ? {
          [inDir(app.dir, 'ruff.toml')]: ruffConfig(
            app,
            [...formatters, ...linters].map(({ tool }) => tool.commands[0]),
          ),
        }
      : {},
  };
}
