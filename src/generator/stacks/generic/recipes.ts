import type { StepName } from '../../../runtime/model/traits.js';
import type { EcosystemName } from '../../../runtime/stacks/ecosystems.js';
import type { CheckKind } from '../../checks/own-check.js';
import { cmake } from './cmake.js';
import { gradle, maven } from './jvm.js';
import { type App, type Call, type OwnCall, orUsual, type Recipe, usual } from './recipe.js';
import { just, make } from './task-runners.js';

const STEP_OF: Partial<Record<CheckKind, StepName>> = {
  format: 'format',
  lint: 'lint',
  types: 'lint',
  build: 'build',
  test: 'test',
};
/** The format step rewrites, and under CI a rewrite is red. */
const ONLY_REPORTS = /^(?:--?check|--check-formatted|--test|--verify-no-changes|--dry-run|--?diff)$/;

/** Each call in the step of its kind, less the `dropped` flags. */
function asWritten(own: OwnCall[], dropped?: RegExp): Call[] {
  return own.flatMap(({ check, argv }) => {
    const step = STEP_OF[check.kind];
    const isKept = (word: string): boolean => !dropped?.test(word) && !(step === 'format' && ONLY_REPORTS.test(word));
    return step ? { step, argv: argv.filter(isKept), standsFor: [check] } : [];
  });
}

const hasPath = (app: App, pattern: RegExp): boolean => app.paths.some((path) => pattern.test(path));

const dotnet: Recipe = {
  tools: /^dotnet /,
  calls(app, own) {
    const atTop = (pattern: RegExp): string[] => app.paths.filter((path) => !path.includes('/') && pattern.test(path));
    const [solutions, projects] = [atTop(/\.slnx?$/), atTop(/proj$/)];
    // It refuses to choose among several.
    const target = solutions.length + projects.length > 1 ? [...solutions, ...projects].slice(0, 1) : [];
    const isTested = app.paths.some(
      (path) => /proj$|\.props$/.test(path) && /Test\.Sdk|MSTest|xunit|NUnit|TUnit|IsTestProject/i.test(app.text(path)),
    );
    // A step cannot count on the one before it, which `bin/changed` leaves out.
    return orUsual(asWritten(own, /^--no-(?:build|restore)$/), () =>
      (isTested ? (['build', 'test'] as const) : (['build'] as const)).map((step) => ({
        step,
        argv: ['dotnet', step, ...target],
      })),
    );
  },
  leavesBehind: ['obj/', '**/bin/Debug/', '**/bin/Release/', 'TestResults/'],
};

const requires = (app: App, name: string): boolean => app.text('composer.json').includes(`"${name}"`);

function phpRunner(app: App): string | undefined {
  if (!hasPath(app, /^phpunit\.(?:dist\.)?xml/)) return undefined;
  if (app.has('artisan') && requires(app, 'nunomaduro/collision')) return 'php artisan test';
  if (requires(app, 'pestphp/pest')) return 'vendor/bin/pest';
  return /"[\w-]+\/[\w-]*(?:phpunit|testbench)/.test(app.text('composer.json')) ? 'vendor/bin/phpunit' : 'phpunit';
}

const php: Recipe = {
  tools:
    /^(?:php artisan test|composer validate|pint|php-cs-fixer|php(?:cs|md|stan|unit)|psalm|pest|paratest|parallel-lint)$/,
  calls(app, own) {
    const located = own.map(({ check, argv: [program = '', ...args] }) => {
      // Composer puts vendor/bin on the PATH of its scripts.
      const isInVendor = program === check.tool && check.via.some(({ runner }) => runner === 'composer');
      return { check, argv: [isInVendor ? `vendor/bin/${program}` : program.replace(/^\.\//, ''), ...args] };
    });
    const runner = phpRunner(app);
    return orUsual(asWritten(located), () => (runner ? [usual('test', runner)] : []));
  },
  syntaxCheck: 'php',
  defaultTools: (app) =>
    requires(app, 'laravel/pint')
      ? [{ step: 'format', patterns: ['*.php', '!*.blade.php'], argv: ['vendor/bin/pint'] }]
      : [],
  dependencies: (app) => [
    'composer install --no-interaction',
    // Laravel answers no request without a key.
    ...(app.has('artisan') && app.has('.env.example')
      ? ['[ -e .env ] || { cp .env.example .env && php artisan key:generate; }']
      : []),
  ],
  leavesBehind: ['/vendor/', '.phpunit.result.cache', '.phpunit.cache/'],
};

const elixir: Recipe = {
  tools: /^mix /,
  calls: (app, own) =>
    orUsual(asWritten(own), () => [
      usual('build', 'mix compile'),
      ...(hasPath(app, /_test\.exs$/) ? [usual('test', 'mix test')] : []),
    ]),
  defaultTools: (app) =>
    app.has('.formatter.exs') ? [{ step: 'format', patterns: ['*.ex', '*.exs'], argv: ['mix', 'format'] }] : [],
  dependencies: () => ['mix deps.get'],
  leavesBehind: ['/_build/', '/deps/'],
};

const DENO_CODE = ['*.ts', '*.tsx', '*.js', '*.jsx', '*.mts', '*.mjs'];

const deno: Recipe = {
  tools: /^deno /,
  calls(app, own) {
    // The repo's task knows which permissions the tests need.
    const hasTask = /"tasks".*"test"\s*:\s*(?:"|\{\s*"(?:command|description))/s.test(
      app.text('deno.json') + app.text('deno.jsonc'),
    );
    const isTested = hasPath(app, /(?:^|[/._])test\.m?[jt]sx?$|__tests__\//);
    return orUsual(asWritten(own), () => (isTested ? [usual('test', hasTask ? 'deno task test' : 'deno test')] : []));
  },
  // Each fails when its settings exclude every file that it is given.
  defaultTools: () =>
    (['fmt', 'lint', 'check'] as const).map((verb) => ({
      step: verb === 'fmt' ? 'format' : 'lint',
      patterns: DENO_CODE,
      argv: ['deno', verb, ...(verb === 'check' ? [] : ['--permit-no-files'])],
    })),
  dependencies: () => ['deno install'],
};

const terraformIn = (app: App, calls: Pick<Call, 'argv'>[]): string =>
  app.has('.opentofu-version') || calls.some(({ argv }) => argv.includes('tofu')) ? 'tofu' : 'terraform';

const terraform: Recipe = {
  tools: /^(?:terraform|tofu) /,
  calls(app, own) {
    const calls = asWritten(own);
    const validates = own.some(({ check }) => check.kind === 'lint');
    return validates ? calls : [...calls, usual('lint', `${terraformIn(app, own)} validate`)];
  },
  defaultTools: (app) => [
    {
      step: 'format',
      patterns: ['*.tf', '*.tfvars'],
      argv: [terraformIn(app, []), 'fmt'],
    },
  ],
  dependencies: (app, calls) => [`${terraformIn(app, calls)} init -backend=false -input=false`],
  // The user's own .terraform remembers a backend, which init would contact.
  env: { TF_DATA_DIR: '.build/terraform' },
  leavesBehind: ['/.build/'],
};

export const RECIPES: Record<EcosystemName, Recipe> = {
  maven,
  gradle,
  dotnet,
  php,
  elixir,
  deno,
  cmake,
  terraform,
  make,
  just,
};
