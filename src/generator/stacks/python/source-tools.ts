import { inDir, isWithin } from '../../../runtime/model/paths.js';
import { stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import type { ToolChoice } from '../detector.js';
import { excluding, leftOut } from '../left-out.js';
import { type Part, type PythonApp, settingOf } from './app.js';
import { PRE_COMMIT } from './pre-commit.js';
import { ruffConfig } from './ruff-config.js';

/** A formatter or linter, which is handed files. */
interface SourceTool {
  title: string;
  /** How the repo would call it. The first word is the program and the package. */
  call: string;
  hook: RegExp;
  options: string[];
}

export interface FileCommand {
  argv: string[];
  /** Pathspecs for what the repo keeps from this tool. */
  leftOut: string[];
}

interface Use extends FileCommand {
  tool: SourceTool;
  why: string;
  requirement: string;
  /** The repo lets it rewrite files. */
  fixes: boolean;
}

// Ruff's cache goes by modification times, and Ruff is quick without it.
const RUFF_OPTIONS = ['--force-exclude', '--no-cache'];
const RUFF_FORMAT = { title: 'Ruff', call: 'ruff format', hook: /^ruff-format$/, options: RUFF_OPTIONS };
const RUFF_CHECK = { title: 'Ruff', call: 'ruff check', hook: /^ruff(-check)?$/, options: RUFF_OPTIONS };
const ISORT = { title: 'isort', call: 'isort', hook: /^isort$/, options: ['--filter-files'] };
const BLACK = { title: 'Black', call: 'black', hook: /^black(-jupyter)?$/, options: [] };
const YAPF = { title: 'YAPF', call: 'yapf', hook: /^yapf$/, options: ['--in-place'] };
const AUTOPEP8 = { title: 'autopep8', call: 'autopep8', hook: /^autopep8$/, options: ['--in-place'] };
const FLAKE8 = { title: 'Flake8', call: 'flake8', hook: /^flake8$/, options: [] };
const PYLINT = { title: 'Pylint', call: 'pylint', hook: /^pylint$/, options: [] };

/** Options that choose between reading and writing, or how to report. The step decides those. */
const MODE =
  /^(?:-[cdiqrv]$|--(?:check|diff|(?:no-|unsafe-|show-)?fix|exit-|in-place|recursive|quiet|verbose|watch|output-format|force-exclude$|no-cache|filter-files))/;

const programOf = (tool: SourceTool): string => tool.call.replace(/ .*/, '');

/** Black and Flake8 apply their excluded folders only to the files that they find by themselves. */
function exclusionsOf(app: PythonApp, tool: SourceTool, options: string[]): Partial<FileCommand> {
  const settings = (...keys: string[]): string[] =>
    keys.flatMap((key) => {
      const typed = new RegExp(`(?:^|\0)--${key}[=\0]([^\0]+)`).exec(options.join('\0'))?.[1];
      return typed ?? settingOf(app.config(tool.call), key) ?? [];
    });
  if (tool === FLAKE8) {
    const lists = settings('exclude', 'extend-exclude').join('\n').replace(/#.*/g, '');
    const globs = (lists.match(/[^\s,]+/g) ?? []).map((glob) => glob.replace(/^\.\/|\/$/g, ''));
    return {
      leftOut: globs.flatMap((glob) => (glob.includes('/') ? `:!${glob}/*` : [`:!${glob}/*`, `:!*/${glob}/*`])),
    };
  }
  const patterns = tool === BLACK ? settings('exclude', 'extend-exclude', 'force-exclude') : [];
  const oneLine = (regex: string): string => (regex.includes('\n') ? regex.replace(/\(\?x\)|#.*|\s/g, '') : regex);
  return patterns.length > 0 ? { argv: ['--force-exclude', patterns.map(oneLine).join('|')] } : {};
}

/** How the app's own habits call a tool. `why` is empty when nothing in the repo runs it. */
function useOf(app: PythonApp, tool: SourceTool): Use {
  const program = programOf(tool);
  const calls = app.calls(tool.call);
  const hook = app.hooks.find(({ id }) => tool.hook.test(id));
  // A call that cannot fail, or a pass for imports alone, is not the repo's bar.
  const rank = (options: string[][]): number => Number(/--exit-zero|--select[,=]I(,|$)/.test(options.join()));
  const [call] = calls.toSorted((a, b) => rank(a.options) - rank(b.options));
  const options = (call?.options ?? hook?.args.map((word) => [word]) ?? []).filter(([name = '']) => !MODE.test(name));
  const included = program === 'ruff' ? stringsAt(app.config('ruff')?.table, 'include') : [];
  const wanted = included.map((glob) => glob.replace(/(^|\/)[^/]*[*?[{].*/, '') || '.');
  const targets = calls.flatMap((each) => (each.targets.length > 0 ? each.targets : ['.']));
  const inAny = (folders: string[], path: string): boolean => folders.some((folder) => isWithin(path, folder));
  const covered = (path: string): boolean =>
    (call ? inAny(targets, path) : (hook?.covers(inDir(app.dir, path)) ?? true)) &&
    (wanted.length === 0 || inAny(wanted, path));
  const exclusions = exclusionsOf(app, tool, options.flat());
  const source = call?.source ?? (hook && PRE_COMMIT);
  return {
    tool,
    why: source ? `${source} runs it` : '',
    argv: [...tool.call.split(' '), ...tool.options, ...options.flat(), ...(exclusions.argv ?? [])],
    leftOut: [...leftOut(app.modules, covered).map(excluding), ...(exclusions.leftOut ?? [])],
    requirement: hook?.version ? `${program}==${hook.version}` : program,
    fixes: [...calls.flatMap((each) => each.options.flat()), ...(hook?.args ?? [])].some((word) => /^--fix/.test(word)),
  };
}

/** The tools that the repo runs. Failing that, those that it configures; failing that, those that it installs. */
function inUse(app: PythonApp, tools: SourceTool[]): Use[] {
  const uses = tools.map((tool) => useOf(app, tool));
  const configured = ({ tool }: Use): string | undefined => {
    const config = app.config(programOf(tool));
    return config && (tool !== RUFF_FORMAT || valueAt(config.table, 'format'))
      ? `${config.path} configures it`
      : undefined;
  };
  const declared = ({ tool }: Use): string | undefined =>
    tool !== RUFF_FORMAT && app.declared.has(programOf(tool)) ? 'the app depends on it' : undefined;
  const byReason = [({ why }: Use) => why, configured, declared].map((reason) =>
    uses.map((use) => ({ ...use, why: reason(use) ?? '' })).filter(({ why }) => why),
  );
  return byReason.find((found) => found.length > 0) ?? [];
}

export function sourceTools(app: PythonApp): Part<object> & { configFiles: Record<string, string> } {
  const { mayAddTools } = app.context;
  const hasRuff = app.declared.has('ruff') || app.config('ruff') !== undefined;
  const formatters = inUse(app, [RUFF_FORMAT, BLACK, YAPF, AUTOPEP8]).slice(0, 1);
  const linters = [...inUse(app, [RUFF_CHECK, FLAKE8]), ...[useOf(app, PYLINT)].filter(({ why }) => why)];
  const isRuffNew = !hasRuff && ![...formatters, ...linters].some(({ tool }) => programOf(tool) === 'ruff');
  const orRuff = (own: Use[], tool: SourceTool, kind: string): Use[] => {
    const why = isRuffNew ? `the app has no ${kind}` : 'the app uses Ruff';
    return own.length > 0 ? own : [{ ...useOf(app, tool), why }];
  };
  const available = (use: Use): boolean => mayAddTools || app.declared.has(programOf(use.tool));
  // Settings for isort are often all that is left of it once Ruff sorts the imports.
  const sorters = inUse(app, [ISORT]).filter(({ why }) => why.endsWith('runs it') || app.declared.has('isort'));
  const format = [...sorters, ...orRuff(formatters, RUFF_FORMAT, 'formatter')].filter(available);
  const lint = orRuff(linters, RUFF_CHECK, 'linter').filter(available);
  const all = [...format, ...lint];

  const fixesByDefault = settingOf(app.config('ruff'), 'fix') === 'true';
  const fixers = lint.filter((use) => use.tool === RUFF_CHECK && (use.fixes || fixesByDefault));
  const withOptions = (use: Use, ...more: string[]): Use => ({ ...use, argv: [...use.argv, ...more] });
  const step = (uses: Use[]): object => ({
    programs: [...new Set(uses.map(({ tool }) => programOf(tool)))],
    commands: uses,
    notebooks: app.paths.some((path) => path.endsWith('.ipynb')) && uses.every(({ tool }) => tool.title === 'Ruff'),
  });
  const isAdded = ({ tool }: Use): boolean => !app.declared.has(programOf(tool));
  const choices = (name: ToolChoice['step'], uses: Use[]): ToolChoice[] =>
    uses.length > 0
      ? uses.map((use) => ({
          step: name,
          tool: use.tool.title,
          why: use.why + (isAdded(use) ? ', so it is added' : ''),
        }))
      : [{ step: name, tool: 'nothing', why: 'the app installs no tool for it, and none may be added' }];
  const addsRuff = isRuffNew && all.some(({ tool }) => programOf(tool) === 'ruff');
  // A pinned version wins over the same tool unpinned.
  const lacking = all.filter(isAdded);
  const pinnedLast = lacking.toSorted((a, b) => a.requirement.length - b.requirement.length);
  return {
    values: {
      format: step([...fixers.map((use) => withOptions(use, '--fix-only', '--no-unsafe-fixes')), ...format]),
      lint: step(lint.map((use) => (use.tool === RUFF_CHECK ? withOptions(use, '--no-fix') : use))),
    },
    choices: [...choices('format', format), ...choices('lint', lint)],
    missing: [...new Map(pinnedLast.map((use) => [programOf(use.tool), use.requirement])).values()],
    notes:
      formatters.length === 0 && format.some(({ tool }) => tool === RUFF_FORMAT)
        ? ['the first run formats the code, which has had no formatter']
        : [],
    configFiles: addsRuff
      ? {
          [inDir(app.dir, 'ruff.toml')]: ruffConfig(
            app,
            [...formatters, ...linters].map(({ tool }) => tool.call),
          ),
        }
      : {},
  };
}
