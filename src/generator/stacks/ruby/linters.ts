import { posix } from 'node:path';
import { foldersAbove, inDir } from '../../../runtime/model/paths.js';
import { dependenciesIn } from '../../../runtime/stacks/javascript-workspace.js';
import { brakeman, brakemanOptions } from '../../../runtime/tools/ruby/brakeman.js';
import type { MarkdownLinter, RubyLinter } from '../../../runtime/tools/ruby/kinds.js';
import { MARKDOWN_LINTERS, mdl } from '../../../runtime/tools/ruby/markdownlint.js';
import { rubocop } from '../../../runtime/tools/ruby/rubocop.js';
import { standard } from '../../../runtime/tools/ruby/standard.js';
import type { FileCommand, ToolChoice } from '../detector.js';
import { NOT_SOURCES, type RubyApp, type RubyTools } from './app.js';
import { gemsIn } from './gemfile.js';
import { isStartingPoint, MDL_CONFIG, rubocopConfig } from './linter-config.js';

const BUNDLED = ['bundle', 'exec'];

interface Linter {
  tool: RubyLinter;
  why: string;
  /** The Gemfile that has it, when that is another app's. */
  gemfile?: string;
  /** It is in no Gemfile, and comes from PATH. */
  isGlobal?: boolean;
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
  brakeman: string[] | undefined;
}

export interface Linters extends RubyTools<LintValues> {
  configFiles: Record<string, string>;
  /** The app came with no linter, so it gets the whole set of tools, at their strictest. */
  startsAfresh: boolean;
}

function linterOfBundle(gems: Set<string>, rubocopConfig: string | undefined): RubyLinter | undefined {
  // Standard brings RuboCop with it, and some apps load its rules from a .rubocop.yml.
  if (rubocopConfig === undefined && [...gems].some((gem) => /^standard(rb|-rails)?$/.test(gem))) return standard;
  return [...gems].some((gem) => /^(rubocop|standard$)/.test(gem)) ? rubocop : undefined;
}

function ownLinter(app: RubyApp): Linter | undefined {
  const config = app.read('.rubocop.yml');
  const bundled = linterOfBundle(app.gems, config);
  if (bundled) return { tool: bundled, why: 'in its Gemfile' };
  if (isStartingPoint(config)) return undefined;
  const { files } = app.context;
  for (const above of foldersAbove(app.dir)) {
    const configAbove = files.text(inDir(above, '.rubocop.yml'));
    const inherited = !isStartingPoint(configAbove) && linterOfBundle(gemsIn(above, files), configAbove);
    const gemfile = inDir(above, 'Gemfile');
    if (inherited)
      return { tool: inherited, why: `in ${gemfile}`, gemfile: posix.relative(`/${app.dir}`, `/${gemfile}`) };
  }
  return config === undefined ? undefined : { tool: rubocop, isGlobal: true, why: 'it has a .rubocop.yml' };
}

function ownMarkdownLinter(app: RubyApp): MarkdownLinter | undefined {
  const packages = app.isRails ? dependenciesIn(app.dir, app.context.files) : {};
  return MARKDOWN_LINTERS.find(({ from }) => ('gem' in from ? app.gems.has(from.gem) : from.npm in packages));
}

function linterCommand({ tool, isGlobal }: Linter, fix: string[]): FileCommand {
  return {
    patterns: ['*', ...NOT_SOURCES],
    argv: [...(isGlobal ? [] : BUNDLED), ...tool.commands, ...fix, ...tool.options],
    onlyChanged: false,
  };
}

function markdownCommand({ commands: [program], from }: MarkdownLinter): FileCommand {
  return {
    patterns: ['*.md', ...NOT_SOURCES],
    argv: 'gem' in from ? [...BUNDLED, program] : [`node_modules/.bin/${program}`],
    onlyChanged: false,
  };
}

/** A step that runs the linter, if there is one, with the options `fix`, and then the `others`. */
function fileStep(linter: Linter | undefined, fix: string[], others: BundledCommands): FileStep {
  if (!linter) return { ...others, borrowed: undefined };
  const gems = linter.isGlobal ? [] : [linter.tool.gem];
  const commands = [linterCommand(linter, fix)];
  if (linter.gemfile) return { ...others, borrowed: { gemfile: linter.gemfile, gems, commands } };
  return { gems: [...gems, ...others.gems], commands: [...commands, ...others.commands], borrowed: undefined };
}

/** An app with a linter of its own gets no others: they would turn a green app red. */
export function chooseLinters(app: RubyApp): Linters {
  const own = ownLinter(app);
  const adds = !own && app.context.mayAddTools;
  const linter = own ?? (adds ? { tool: rubocop, why: 'added: it has no linter' } : undefined);
  const markdown = ownMarkdownLinter(app) ?? (adds && app.isRails ? mdl : undefined);
  const scans = app.isRails && (adds || app.gems.has('brakeman'));
  const otherGems = [
    ...(scans ? ['brakeman'] : []),
    ...(markdown && 'gem' in markdown.from ? [markdown.from.gem] : []),
  ];
  const missing = adds ? [rubocop.gem, ...otherGems].filter((gem) => !app.gems.has(gem)) : [];
  const startsAfresh = adds || (own !== undefined && isStartingPoint(app.read('.rubocop.yml')));

  const why = (gem: string): string => (missing.includes(gem) ? 'added: it has no linter' : 'it has it already');
  const choices: ToolChoice[] = [];
  if (linter && !app.isRails) choices.push({ step: 'format', tool: linter.tool.name, why: linter.why });
  if (linter) choices.push({ step: 'lint', tool: linter.tool.name, why: linter.why });
  if (scans) choices.push({ step: 'lint', tool: brakeman.name, why: why('brakeman') });
  if (markdown) choices.push({ step: 'lint', tool: markdown.name, why: why('mdl') });

  const others = { gems: otherGems, commands: markdown ? [markdownCommand(markdown)] : [] };
  const lintFix = linter && app.isRails ? linter.tool.fullFix : [];
  const sources = (): string[] => app.paths.filter((path) => path.endsWith('.rb')).map((path) => app.read(path) ?? '');
  return {
    choices,
    missing,
    startsAfresh,
    configFiles: {
      ...(adds && { [inDir(app.dir, '.rubocop.yml')]: rubocopConfig(sources()) }),
      ...(missing.includes('mdl') && { [inDir(app.dir, '.mdlrc')]: MDL_CONFIG }),
    },
    values: {
      format: linter && fileStep(linter, linter.tool.safeFix, { gems: [], commands: [] }),
      lint: choices.length > 0 ? fileStep(linter, lintFix, others) : undefined,
      brakeman: scans
        ? [...BUNDLED, 'brakeman', ...brakemanOptions(app.paths, app.context.nestedIn(app.dir))]
        : undefined,
    },
  };
}
