import { inDir } from '../../../runtime/model/paths.js';
import type { StepName } from '../../../runtime/model/traits.js';
import { isRailsApp, railsFinder, rubyFinder } from '../../../runtime/stacks/finders/ruby.js';
import type { OwnCheck } from '../../checks/own-check.js';
import { AppChecks, onChangedFiles } from '../app-checks.js';
import type { DetectionContext, Detector, Setup } from '../detector.js';
import { InvocationReader } from '../invocations.js';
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
  compilesChanges: boolean;
  /** The build loads every class, in place of the check of syntax. */
  eagerLoads: boolean;
  runners: string[];
  variables: string[];
  database: boolean;
  /** The tests run under `ruby -w`. */
  verbose: boolean;
  /** The option of `rails_test` that narrows which warnings fail it. */
  warnings: string;
}

const WARNINGS = { 'all files': '', 'changed files': '--warnings=changed_files', nothing: '--warnings=none' };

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
    checks: new AppChecks(dir, context, /\.rb$/),
    reader: new InvocationReader(dir, context),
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
  const isZeitwerk = ({ tool, cwd }: OwnCheck): boolean => tool === 'rails zeitwerk:check' && cwd === dir;
  const testsLoadAll = /^\s*config\.eager_load *= *(?!false)\S/m.test(app.read('config/environments/test.rb') ?? '');
  const compilesChanges = app.checks.defaultScope() !== 'all files';
  const eagerLoads = app.isRails && (!compilesChanges || testsLoadAll || app.checks.all.some(isZeitwerk));
  const steps: [StepName, (check: OwnCheck) => boolean][] = [
    ['lint', linters.standsFor],
    ['build', (check) => eagerLoads && isZeitwerk(check)],
    ['test', runners.standsFor],
  ];
  return {
    choices: [
      ...linters.choices,
      eagerLoads
        ? { step: 'build', tool: 'Zeitwerk', why: 'loads every class' }
        : { step: 'build', tool: 'ruby', why: onChangedFiles('it checks the syntax', compilesChanges) },
      ...runners.choices,
      { step: 'dependencies', tool: 'Bundler', why: 'it has a Gemfile' },
    ],
    values: {
      ...linters.values,
      ...runners.values,
      database,
      compilesChanges,
      eagerLoads,
      warnings: WARNINGS[linters.defaults],
      verbose: linters.startsAfresh,
      nested: context.nestedIn(dir),
      compiled: ['*.rb', ...NOT_SOURCES, ...SAMPLES.flatMap((name) => [`!${name}`, `!*/${name}`])],
    },
    library: ['ruby.sh', 'test.rb', ...(eagerLoads ? [] : ['compile.rb'])],
    additions: commandsThatAdd([...linters.missing, ...runners.missing]).map((argv) => ({ cwd: dir, argv })),
    configFiles: linters.configFiles,
    leavesBehind: [...(app.isRails ? RAILS_LEFTOVERS : []), ...(runners.simplecov ? ['/coverage/'] : [])],
    lock: usesDatabaseServer ? { name: 'database', why: 'every worktree uses the same test database' } : undefined,
    manualGates: runners.manualGates,
    stepFor: (check) => steps.find(([, standsFor]) => standsFor(check))?.[0],
  };
}

export const rails: Detector = { ...railsFinder, setUp };
export const ruby: Detector = { ...rubyFinder, setUp };
