import { inDir } from '../../../runtime/model/paths.js';
import { isRailsApp, railsFinder, rubyFinder } from '../../../runtime/stacks/finders/ruby.js';
import type { DetectionContext, Detector, Setup } from '../detector.js';
import { NOT_SOURCES, type RubyApp } from './app.js';
import { gemsIn } from './gemfile.js';
import { chooseLinters, type LintValues } from './linters.js';
import { chooseTestRunners } from './test-runners.js';

const RAILS_LEFTOVERS = [
  '/log/test.log',
  '/tmp/cache/',
  '/tmp/storage/',
  '/tmp/*_secret.txt',
  '*.sqlite3',
  '*.sqlite3-*',
];

/** Where files that are not meant to compile are kept. */
const SAMPLES = ['templates', 'fixtures'];

interface RubyValues extends LintValues {
  nested: string[];
  /** Patterns for the files whose syntax is checked. */
  compiled: string[];
  runners: string[];
  database: boolean;
  /** The tests run under `ruby -w`. */
  verbose: boolean;
}

/** The app has no use for the tools at boot, except for rspec-rails, which brings generators. */
function commandsThatAdd(gems: string[]): string[][] {
  const add = (names: string[]): string[] => ['bundle', 'add', ...names, '--group', 'development,test'];
  const tools = gems.filter((gem) => gem !== 'rspec-rails');
  const installRspec = ['bundle', 'exec', 'rails', 'generate', 'rspec:install', '--skip'];
  return [
    ...(tools.length > 0 ? [[...add(tools), '--require', 'false']] : []),
    ...(gems.includes('rspec-rails') ? [add(['rspec-rails']), installRspec] : []),
  ];
}

function setUp(dir: string, context: DetectionContext): Setup<RubyValues> {
  const paths = context.filesOf(dir);
  const app: RubyApp = {
    dir,
    paths,
    context,
    isRails: isRailsApp(dir, context.files),
    gems: gemsIn(dir, context.files, paths),
    read: (path) => context.files.text(inDir(dir, path)),
  };
  const linters = chooseLinters(app);
  const runners = chooseTestRunners(app, linters.startsAfresh);
  const requiresActiveRecord = /^\s*require ["'](?:rails\/all|active_record\/railtie)|^\s*active_record\/railtie/m;
  const database = requiresActiveRecord.test(app.read('config/application.rb') ?? '');
  const usesDatabaseServer =
    database && /^\s*adapter: *["']?(?:post|mysql|trilogy|sqlserver)/m.test(app.read('config/database.yml') ?? '');
  return {
    choices: [
      ...linters.choices,
      app.isRails
        ? { step: 'build', tool: 'Zeitwerk', why: 'loads every class' }
        : { step: 'build', tool: 'ruby', why: 'compiles every file' },
      ...runners.choices,
      { step: 'dependencies', tool: 'Bundler', why: 'it has a Gemfile' },
    ],
    values: {
      ...linters.values,
      ...runners.values,
      database,
      verbose: linters.startsAfresh,
      nested: context.nestedIn(dir),
      compiled: ['*.rb', ...NOT_SOURCES, ...SAMPLES.flatMap((name) => [`!${name}`, `!*/${name}`])],
    },
    library: ['ruby.sh', 'test.rb', ...(app.isRails ? [] : ['compile.rb'])],
    additions: commandsThatAdd([...linters.missing, ...runners.missing]).map((argv) => ({ cwd: dir, argv })),
    configFiles: linters.configFiles,
    leavesBehind: [...(app.isRails ? RAILS_LEFTOVERS : []), ...(runners.simplecov ? ['/coverage/'] : [])],
    lock: usesDatabaseServer ? { name: 'database', why: 'every worktree uses the same test database' } : undefined,
    manualGates: runners.manualGates,
  };
}

export const rails: Detector = { ...railsFinder, setUp };
export const ruby: Detector = { ...rubyFinder, setUp };
