import { inDir } from '../../../runtime/model/paths.js';
import { valueAt } from '../../../runtime/stacks/manifest-values.js';
import { packageName } from '../../../runtime/stacks/python-workspace.js';
import { FORMATTERS, IMPORT_SORTERS, LINTERS, STRICT_LINTERS } from '../../../runtime/tools/python/index.js';
import type { SourceTool } from '../../../runtime/tools/python/kinds.js';
import { ruffCheck, ruffFormat } from '../../../runtime/tools/python/ruff.js';
import type { OwnCheck } from '../../checks/own-check.js';
import { noTool, onChangedFiles } from '../app-checks.js';
import type { FileCommand, ToolChoice } from '../detector.js';
import { isStartingPoint } from '../starting-point.js';
import { type Part, type PythonApp, programOf, settingOf } from './app.js';
import { ruffConfig } from './ruff-config.js';
import { calledUses, commandOf, plainUse, standsFor, type Use } from './source-calls.js';

export interface SourceCommands {
  format: FileCommand[];
  lint: FileCommand[];
}

interface SourceTools extends Part<SourceCommands> {
  configFiles: Record<string, string>;
  formats(check: OwnCheck): boolean;
}

function configured(app: PythonApp, tool: SourceTool): Use[] {
  const config = app.config(programOf(tool));
  if (!config || app.checks.hasCi || isStartingPoint(app.context.files.text(config.path))) return [];
  if (tool === ruffFormat && !valueAt(config.table, 'format')) return [];
  // Settings for isort are often all that is left of it once Ruff sorts the imports.
  if (IMPORT_SORTERS.includes(tool) && !app.declared.has(programOf(tool))) return [];
  return [plainUse(tool, `${config.path} configures it`, false)];
}

/** The tools that the repo runs. Failing that, and with no CI, those that it configures. */
function ownUses(app: PythonApp, tools: SourceTool[]): Use[] {
  const called = tools.flatMap((tool) => calledUses(app, tool));
  return called.length > 0 ? called : tools.flatMap((tool) => configured(app, tool));
}

/** In an app with no checks, the tools that it installs come before ours. */
function orInstalled(app: PythonApp, own: Use[], tools: SourceTool[]): Use[] {
  const scope = app.checks.defaultScope();
  if (own.length > 0 || scope === 'nothing') return own;
  const installed = tools.filter((tool) => tool !== ruffFormat && app.declared.has(programOf(tool)));
  return installed.map((tool) => plainUse(tool, 'the app depends on it', scope === 'changed files'));
}

/** A tool that nothing installs comes at the version that pre-commit has, and any tool with its hook's plugins. */
function requirementsFor(app: PythonApp, { tool }: Use): string[] {
  const hook = app.hooks.find(({ id }) => tool.hook.test(id));
  const version = app.hooks.find((other) => programOf(tool) === other.id.replace(/-.*/, ''))?.version;
  const requirements = [programOf(tool) + (version ? `==${version}` : ''), ...(hook?.dependencies ?? [])];
  return requirements.filter((text) => !app.declared.has(packageName(text)));
}

function lintCommand(app: PythonApp, use: Use): FileCommand {
  const onlyNew = !!use.isUnenforced && use.onlyChanged;
  const oneLineEach = onlyNew && use.tool === ruffCheck ? ['--output-format', 'concise'] : [];
  return { ...commandOf(app, use, [...(use.tool.modes?.reports ?? []), ...oneLineEach]), onlyNew };
}

export function sourceTools(app: PythonApp): SourceTools {
  const own = {
    sorters: ownUses(app, IMPORT_SORTERS),
    formatters: ownUses(app, FORMATTERS),
    linters: [...ownUses(app, LINTERS), ...STRICT_LINTERS.flatMap((tool) => calledUses(app, tool))],
  };
  const ownAll = Object.values(own).flat();
  const candidates = orInstalled(app, own.formatters, FORMATTERS);
  // Two formatters would undo each other's work.
  const formatters = candidates.filter(({ tool }) => tool === candidates[0]?.tool);
  const linters = orInstalled(app, own.linters, LINTERS);

  const defaults = app.checks.defaultScope(ownAll.length > 0 && !app.checks.isNew);
  const hasRuff = app.declared.has('ruff');
  const mayUseRuff = defaults !== 'nothing' && (hasRuff || app.context.mayAddTools);
  const orRuff = (uses: Use[], tool: SourceTool, kind: string): Use[] => {
    const why = hasRuff ? 'the app uses Ruff' : `the app has no ${kind}, so it is added`;
    return uses.length > 0 || !mayUseRuff ? uses : [plainUse(tool, why, defaults === 'changed files')];
  };
  const format = [...orInstalled(app, own.sorters, IMPORT_SORTERS), ...orRuff(formatters, ruffFormat, 'formatter')];
  const lint = orRuff(linters, ruffCheck, 'linter');
  const addsRuff = mayUseRuff && !hasRuff && (formatters.length === 0 || linters.length === 0);

  const fixesByDefault = (tool: SourceTool): boolean => settingOf(app.config(programOf(tool)), 'fix') === 'true';
  const fixers = lint.filter(({ tool, fixes }) => tool.modes && (fixes || fixesByDefault(tool)));
  const nothing = (step: ToolChoice['step']): ToolChoice =>
    defaults === 'nothing'
      ? noTool(step)
      : { step, tool: 'nothing', why: 'the app installs no tool for it, and none may be added' };
  const choices = (step: ToolChoice['step'], uses: Use[]): ToolChoice[] =>
    uses.length > 0
      ? uses.map(({ tool, why, onlyChanged }) => ({ step, tool: tool.name, why: onChangedFiles(why, onlyChanged) }))
      : [nothing(step)];
  const installed = [...formatters, ...linters].map(({ tool }) => tool.commands[0]);
  return {
    values: {
      format: [...fixers, ...format].map((use) => commandOf(app, use, use.tool.modes?.fixes)),
      lint: lint.map((use) => lintCommand(app, use)),
    },
    choices: [...choices('format', format), ...choices('lint', lint)],
    missing: addsRuff ? ['ruff'] : [],
    undeclared: ownAll.flatMap((use) => requirementsFor(app, use)),
    configFiles: addsRuff && !app.config('ruff') ? { [inDir(app.dir, 'ruff.toml')]: ruffConfig(app, installed) } : {},
    formats: (check) => standsFor(app, format, check),
    standsFor: (check) => standsFor(app, lint, check),
  };
}
