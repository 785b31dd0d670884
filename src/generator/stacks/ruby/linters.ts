import { posix } from 'node:path';
import { foldersAbove, inDir } from '../../../runtime/model/paths.js';
import { dependenciesIn } from '../../../runtime/stacks/javascript-workspace.js';
import { brakeman, brakemanOptions } from '../../../runtime/tools/ruby/brakeman.js';
import type { MarkdownLinter, RubyLinter } from '../../../runtime/tools/ruby/kinds.js';
import { MARKDOWN_LINTERS, mdl } from '../../../runtime/tools/ruby/markdownlint.js';
import { rubocop } from '../../../runtime/tools/ruby/rubocop.js';
import { standard } from '../../../runtime/tools/ruby/standard.js';
import { type DefaultScope, noTool, onChangedFiles } from '../app-checks.js';
import type { FileCommand, ToolChoice } from '../detector.js';
import type { Invocation } from '../invocations.js';
import { excluding, leftOut } from '../left-out.js';
import { isStartingPoint } from '../starting-point.js';
import { NOT_SOURCES, type RubyApp, type RubyTools } from './app.js';
import { gemsIn } from './gemfile.js';
import { doesWorkOf, ownLintCall } from './lint-calls.js';
import { MDL_CONFIG, rubocopConfig } from './linter-config.js';

const BUNDLED = ['bundle', 'exec'];
const RUBY_FILE = /\.(?:rb|rake|ru|gemspec)$|(?:^|\/)(?:Gem|Rake)file$|^(?:bin|exe)\//;

interface Linter {
  tool: RubyLinter;
  why: string;
  /** The Gemfile that has it, when that is another app's. */
  gemfile?: string;
  /** It is in no Gemfile, and comes from PATH. */
  isGlobal?: boolean;
  /** The repo's own call of it. */
  call?: Invocation;
  isConfigured?: boolean;
  onlyChanged: boolean;
}

/** Commands, and the gems that they need. */
interface BundledCommands {
  gems: string[];
  commands: FileCommand[];
}

interface FileStep extends BundledCommands {
  /** What runs first, from the bundle of another app. */
  borrowed: (BundledCommands & { gemfile: string }) | undefined;
}

export interface LintValues {
  format: FileStep | undefined;
  lint: FileStep | undefined;
  brakeman: { argv: string[]; onlyChanged: boolean } | undefined;
}

export interface Linters extends RubyTools<LintValues> {
  configFiles: Record<string, string>;
  /** The app came with no linter, so it gets the whole set of tools. */
  startsAfresh: boolean;
  defaults: DefaultScope;
}

function linterOfBundle(gems: Set<string>, rubocopConfig: string | undefined): RubyLinter | undefined {
  // Standard brings RuboCop with it, and some apps load its rules from a .rubocop.yml.
  if (rubocopConfig === undefined && [...gems].some((gem) => /^standard(rb|-rails)?$/.test(gem))) return standard;
  return [...gems].some((gem) => /^(rubocop|standard$)/.test(gem)) ? rubocop : undefined;
}

/** The linter in the app's bundle, or else in the nearest one above it. */
function bundledLinter(app: RubyApp, wanted?: RubyLinter): Omit<Linter, 'onlyChanged'> | undefined {
  const { files } = app.context;
  for (const folder of [app.dir, ...foldersAbove(app.dir)]) {
    const isOwn = folder === app.dir;
    const config = files.text(inDir(folder, '.rubocop.yml'));
    const gems = isOwn ? app.gems : gemsIn(folder, files);
    const found = linterOfBundle(gems, config);
    const tool = found && wanted && (wanted === rubocop || gems.has(wanted.gem)) ? wanted : found;
    if (tool && (isOwn || !isStartingPoint(config))) {
      const gemfile = inDir(folder, 'Gemfile');
      const where = isOwn
        ? { why: 'in its Gemfile' }
        : { why: `in ${gemfile}`, gemfile: posix.relative(`/${app.dir}`, `/${gemfile}`) };
      return { tool, ...where };
    }
    if (isOwn && isStartingPoint(config)) return undefined;
  }
  return undefined;
}

/** The linter that the repo runs. Failing that, with no CI, the one that it configures, or with no checks, installs. */
function ownLinter(app: RubyApp): Linter | undefined {
  for (const tool of [rubocop, standard]) {
    const call = ownLintCall(app, tool.commands[0]);
    if (!call) continue;
    const bundled = bundledLinter(app, tool);
    const where = bundled?.tool === tool ? bundled : { tool, isGlobal: true };
    return { ...where, call, why: `${call.check.source} runs it`, onlyChanged: call.onlyChanged };
  }
  if (app.checks.hasCi) return undefined;
  const bundled = bundledLinter(app);
  const configs = [app.dir, ...(bundled ? foldersAbove(app.dir) : [])].flatMap((folder) =>
    ['.rubocop.yml', ...(bundled ? ['.standard.yml'] : [])].flatMap(
      (name) => app.context.files.text(inDir(folder, name)) ?? [],
    ),
  );
  if (configs[0] !== undefined && !isStartingPoint(configs[0])) {
    return {
      ...(bundled ?? { tool: rubocop, isGlobal: true, why: 'it has a .rubocop.yml' }),
      isConfigured: true,
      onlyChanged: false,
    };
  }
  const scope = app.checks.defaultScope();
  return bundled && scope !== 'nothing' ? { ...bundled, onlyChanged: scope === 'changed files' } : undefined;
}

function ownMarkdownLinter(app: RubyApp): MarkdownLinter | undefined {
  const packages = app.isRails ? dependenciesIn(app.dir, app.context.files) : {};
  return MARKDOWN_LINTERS.find(({ from }) => ('gem' in from ? app.gems.has(from.gem) : from.npm in packages));
}

function linterCommand(app: RubyApp, { tool, isGlobal, call, onlyChanged }: Linter, fix: string[]): FileCommand {
  const unreached = call
    ? leftOut(
        app.paths.filter((path) => RUBY_FILE.test(path)),
        call.covers,
      )
    : [];
  return {
    patterns: ['*', ...NOT_SOURCES, ...unreached.map(excluding)],
    argv: [...(isGlobal ? [] : BUNDLED), ...tool.commands, ...fix, ...tool.options, ...(call?.options.flat() ?? [])],
    onlyChanged,
  };
}

function onNewFindings(command: FileCommand): FileCommand {
  return { ...command, argv: [...command.argv, '--format', 'emacs'], onlyNew: true };
}

function markdownCommand({ commands: [program], from }: MarkdownLinter, onlyChanged: boolean): FileCommand {
  return {
    patterns: ['*.md', ...NOT_SOURCES],
    argv: 'gem' in from ? [...BUNDLED, program] : [`node_modules/.bin/${program}`],
    onlyChanged,
    onlyNew: onlyChanged,
  };
}

function brakemanCommand(app: RubyApp, call: Invocation | undefined, onlyChanged: boolean): LintValues['brakeman'] {
  const launcher = call && !app.gems.has('brakeman') ? [] : BUNDLED;
  const options = brakemanOptions(app.paths, app.context.nestedIn(app.dir), call?.options.flat());
  return { argv: [...launcher, 'brakeman', ...options, ...(onlyChanged ? ['--format', 'tabs'] : [])], onlyChanged };
}

/** A step that runs the linter, if there is one, with the options `fix`, and then the `others`. */
function fileStep(
  app: RubyApp,
  linter: Linter | undefined,
  fix: string[],
  others: BundledCommands,
  isLint = false,
): FileStep {
  if (!linter) return { ...others, borrowed: undefined };
  const gems = linter.isGlobal ? [] : [linter.tool.gem];
  const commands = [linterCommand(app, linter, fix)].map((one) =>
    isLint && !linter.call && one.onlyChanged ? onNewFindings(one) : one,
  );
  if (linter.gemfile) return { ...others, borrowed: { gemfile: linter.gemfile, gems, commands } };
  return { gems: [...gems, ...others.gems], commands: [...commands, ...others.commands], borrowed: undefined };
}

/** An app with checks or a linter of its own gets no others: they would turn a green app red. */
export function chooseLinters(app: RubyApp): Linters {
  const own = ownLinter(app);
  const defaults = app.checks.defaultScope(own?.isConfigured);
  const adds = !own && defaults !== 'nothing' && app.context.mayAddTools;
  // Tools that the app installs and no check runs are held to the same limit as ours.
  const usesInstalled = app.checks.all.length === 0;
  const onlyChanged = !app.checks.isNew;
  const linter = own ?? (adds ? { tool: rubocop, why: 'added: it has no linter', onlyChanged } : undefined);
  const markdown = (usesInstalled ? ownMarkdownLinter(app) : undefined) ?? (adds && app.isRails ? mdl : undefined);
  const scan = app.isRails ? ownLintCall(app, 'brakeman') : undefined;
  const scans = scan !== undefined || (app.isRails && (adds || (usesInstalled && app.gems.has('brakeman'))));
  const otherGems = [
    ...(scans && (!scan || app.gems.has('brakeman')) ? ['brakeman'] : []),
    ...(markdown && 'gem' in markdown.from ? [markdown.from.gem] : []),
  ];
  const missing = adds ? [rubocop.gem, ...otherGems].filter((gem) => !app.gems.has(gem)) : [];
  const startsAfresh = adds || (own !== undefined && !own.call && isStartingPoint(app.read('.rubocop.yml')));

  const why = (gem: string): string =>
    onChangedFiles(missing.includes(gem) ? 'added: it has no linter' : 'it has it already', onlyChanged);
  const linting = linter && { tool: linter.tool.name, why: onChangedFiles(linter.why, linter.onlyChanged) };
  const choices: ToolChoice[] = [];
  if (linting && !app.isRails) choices.push({ step: 'format', ...linting });
  if (linting) choices.push({ step: 'lint', ...linting });
  if (scans)
    choices.push({ step: 'lint', tool: brakeman.name, why: scan ? `${scan.check.source} runs it` : why('brakeman') });
  if (markdown) choices.push({ step: 'lint', tool: markdown.name, why: why('mdl') });

  const others = { gems: otherGems, commands: markdown ? [markdownCommand(markdown, onlyChanged)] : [] };
  const lintFix = linter && app.isRails ? linter.tool.fullFix : [];
  const sources = (): string[] => app.paths.filter((path) => path.endsWith('.rb')).map((path) => app.read(path) ?? '');
  return {
    choices: choices.length === 0 && defaults === 'nothing' ? [noTool('lint')] : choices,
    missing,
    startsAfresh,
    defaults,
    configFiles: {
      ...(adds && { [inDir(app.dir, '.rubocop.yml')]: rubocopConfig(sources()) }),
      ...(missing.includes('mdl') && { [inDir(app.dir, '.mdlrc')]: MDL_CONFIG }),
    },
    values: {
      format: linter && fileStep(app, linter, linter.tool.safeFix, { gems: [], commands: [] }),
      lint: choices.length > 0 ? fileStep(app, linter, lintFix, others, true) : undefined,
      brakeman: scans ? brakemanCommand(app, scan, !scan && onlyChanged) : undefined,
    },
    standsFor: (check) =>
      (own?.call !== undefined && doesWorkOf(app, own.call, own.tool.commands[0], check)) ||
      (scan !== undefined && doesWorkOf(app, scan, 'brakeman', check)),
  };
}
