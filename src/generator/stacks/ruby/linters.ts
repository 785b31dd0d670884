import { posix } from 'node:path';
import { foldersAbove, inDir } from '../../../runtime/model/paths.js';
import { dependenciesIn } from '../../../runtime/stacks/javascript-workspace.js';
import type { ToolChoice } from '../detector.js';
import type { RubyApp, RubyTools } from './app.js';
import { gemsIn } from './gemfile.js';
import { isStartingPoint, MDL_CONFIG, rubocopConfig } from './linter-config.js';

const RUBOCOP = {
  name: 'RuboCop',
  command: 'bundle exec rubocop',
  safeFix: '-a --fail-level fatal',
  fullFix: '-A',
};
const STANDARD = {
  name: 'Standard',
  command: 'bundle exec standardrb',
  safeFix: '--fix --fail-level fatal',
  fullFix: '--fix',
};
const BRAKEMAN_CONFIGS = ['config/brakeman.yml', 'config/brakeman.yaml'];

type Linter = typeof RUBOCOP & { why: string; gemfile?: string };

export interface Linters extends RubyTools {
  configFiles: Record<string, string>;
  /** The app came with no linter, so it gets the whole set of tools, at their strictest. */
  startsAfresh: boolean;
}

function linterOfBundle(gems: Set<string>, rubocopConfig: string | undefined): typeof RUBOCOP | undefined {
  // Standard brings RuboCop with it, and some apps load its rules from a .rubocop.yml.
  if (rubocopConfig === undefined && [...gems].some((gem) => /^standard(rb|-rails)?$/.test(gem))) return STANDARD;
  return [...gems].some((gem) => /^(rubocop|standard$)/.test(gem)) ? RUBOCOP : undefined;
}

function ownLinter(app: RubyApp): Linter | undefined {
  const config = app.read('.rubocop.yml');
  const bundled = linterOfBundle(app.gems, config);
  if (bundled) return { ...bundled, why: 'in its Gemfile' };
  if (isStartingPoint(config)) return undefined;
  const { files } = app.context;
  for (const above of foldersAbove(app.dir)) {
    const configAbove = files.text(inDir(above, '.rubocop.yml'));
    const inherited = !isStartingPoint(configAbove) && linterOfBundle(gemsIn(above, files), configAbove);
    const gemfile = inDir(above, 'Gemfile');
    if (inherited) return { ...inherited, why: `in ${gemfile}`, gemfile: posix.relative(`/${app.dir}`, `/${gemfile}`) };
  }
  return config === undefined ? undefined : { ...RUBOCOP, command: 'rubocop', why: 'it has a .rubocop.yml' };
}

function ownMarkdownLinter(app: RubyApp): string | undefined {
  if (app.gems.has('mdl')) return 'bundle exec mdl';
  const packages = app.isRails ? dependenciesIn(app.dir, app.context.files) : {};
  if ('markdownlint-cli2' in packages) return 'node_modules/.bin/markdownlint-cli2';
  return 'markdownlint-cli' in packages ? 'node_modules/.bin/markdownlint' : undefined;
}

function brakemanFlags(app: RubyApp): string[] {
  const flags = ['--quiet', '--no-pager', '--exit-on-warn', '--exit-on-error'];
  // A list on the command line would replace the one in the app's own configuration.
  if (BRAKEMAN_CONFIGS.some((path) => app.paths.includes(path))) return flags;
  const nested = app.context.nestedIn(app.dir).map((folder) => `/${folder}/`);
  // The end-of-life checks turn red with the calendar, whatever the code.
  return [...flags, '--except', 'EOLRails,EOLRuby', ...(nested.length > 0 ? ['--skip-files', nested.join(',')] : [])];
}

/** An app with a linter of its own gets no others: they would turn a green app red. */
export function chooseLinters(app: RubyApp): Linters {
  const own = ownLinter(app);
  const adds = !own && app.context.mayAddTools;
  const linter = own ?? (adds ? { ...RUBOCOP, why: 'added: it has no linter' } : undefined);
  const ownMarkdown = ownMarkdownLinter(app);
  const markdown = ownMarkdown ?? (adds && app.isRails ? 'bundle exec mdl' : undefined);
  const scans = app.isRails && (adds || app.gems.has('brakeman'));
  const usedGems = [
    ...(linter?.command === RUBOCOP.command && !own?.gemfile ? ['rubocop'] : []),
    ...(scans ? ['brakeman'] : []),
    ...(markdown === 'bundle exec mdl' ? ['mdl'] : []),
  ];
  const missing = adds ? usedGems.filter((gem) => !app.gems.has(gem)) : [];
  const startsAfresh = adds || (own !== undefined && isStartingPoint(app.read('.rubocop.yml')));

  const why = (gem: string): string => (missing.includes(gem) ? 'added: it has no linter' : 'it has it already');
  const choices: ToolChoice[] = [];
  if (linter && !app.isRails) choices.push({ step: 'format', tool: linter.name, why: linter.why });
  if (linter) choices.push({ step: 'lint', tool: linter.name, why: linter.why });
  if (scans) choices.push({ step: 'lint', tool: 'Brakeman', why: why('brakeman') });
  if (markdown) choices.push({ step: 'lint', tool: 'markdownlint', why: why('mdl') });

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
      lints: choices.length > 0,
      linter,
      markdown,
      brakeman: scans && brakemanFlags(app),
      lintGems: startsAfresh ? usedGems : [],
    },
  };
}
