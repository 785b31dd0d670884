import { inDir, isWithin } from '../../../runtime/model/paths.js';
import { captures } from '../../../runtime/stacks/manifest-values.js';
import { withoutRubyComments } from '../../../runtime/stacks/ruby-tests.js';
import type { DetectionContext, Detector, Setup } from '../detector.js';
import { embeddedFiles } from '../embedded-files.js';
import { leftOutPattern } from '../file-listing.js';
import type { RubyApp } from './app.js';
import { gemsIn, isRailsApp, onlyPinsTools } from './gemfile.js';
import { chooseLinters } from './linters.js';
import { chooseTestRunners } from './test-runners.js';

const RAILS_LEFTOVERS = [
  '/log/test.log',
  '/tmp/cache/',
  '/tmp/storage/',
  '/tmp/*_secret.txt',
  '*.sqlite3',
  '*.sqlite3-*',
];

function requiredFiles(source: string): string[] {
  const names = captures(withoutRubyComments(source), /\brequire_relative[ (]*["']([^"'\n]+)/g);
  return names.map((name) => name.replace(/(\.rb)?$/, '.rb'));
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

function setUp(dir: string, context: DetectionContext): Setup {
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
      isRails: app.isRails,
      database,
      verbose: linters.startsAfresh,
      leftOut: leftOutPattern(['vendor', 'node_modules', ...context.nestedIn(dir)]),
    },
    additions: commandsThatAdd([...linters.missing, ...runners.missing]).map((argv) => ({ cwd: dir, argv })),
    configFiles: linters.configFiles,
    leavesBehind: [...(app.isRails ? RAILS_LEFTOVERS : []), ...(runners.values.simplecov ? ['/coverage/'] : [])],
    lock: usesDatabaseServer ? { name: 'database', why: 'every worktree uses the same test database' } : undefined,
    manualGates: runners.manualGates,
    imports: embeddedFiles(dir, '.rb', context, requiredFiles).filter((path) => !isWithin(path, dir)),
  };
}

export const rails: Detector = {
  stack: 'rails',
  projectFiles: ['Gemfile'],
  claims: (dir, files) => (isRailsApp(dir, files) ? 'app' : undefined),
  setUp,
};

export const ruby: Detector = {
  stack: 'ruby',
  projectFiles: ['Gemfile'],
  claims: (dir, files) => (isRailsApp(dir, files) || onlyPinsTools(dir, files) ? undefined : 'app'),
  setUp,
};
