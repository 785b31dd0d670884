import t from 'tap';
import { needs } from '../support/toolchain.js';
import { ci, committedRepo, fatesOf, planOf, workflow } from './support.js';

const SHELLCHECK = needs('shellcheck');
const UNKNOWN = 'it is not known to be harmless';
const expression = (text) => `\${{ ${text} }}`;

t.test('matrices, conditions, variables and working directories are followed', SHELLCHECK, async (t) => {
  const fates = fatesOf(t, {
    'ops/a.sh': '',
    'tools/b.sh': '',
    ...ci(
      {
        folders: {
          'runs-on': expression('matrix.os'),
          strategy: { matrix: { os: ['windows-latest', 'ubuntu-latest'], dir: ['ops', 'tools'] } },
          defaults: { run: { 'working-directory': expression('matrix.dir') } },
          steps: [
            'shellcheck -S "$LEVEL" *.sh',
            { if: "runner.os == 'Windows'", run: 'windows-only' },
            { if: "github.event_name == 'schedule' && github.actor == 'x'", run: 'nightly-only' },
            { if: 'failure()', run: 'after-a-failure' },
          ],
        },
        variants: {
          strategy: { matrix: { shell: ['sh', 'bash'] } },
          steps: [`cd ops\n(cd ../tools && ls)\nshellcheck -s ${expression('matrix.shell')} a.sh | tee log`],
        },
      },
      { env: { LEVEL: 'warning' } },
    ),
  });
  t.strictSame(fates, {
    'cd ops && shellcheck -S warning *.sh': 'gate',
    'cd tools && shellcheck -S warning *.sh': 'gate',
    'cd ops && windows-only': 'the step is for Windows alone',
    'cd tools && windows-only': 'the step is for Windows alone',
    'cd ops && shellcheck -s sh a.sh': 'gate',
    'cd ops && shellcheck -s bash a.sh': 'shellcheck runs already, with other options',
  });
});

t.test('reusable workflows, composite actions and known actions are read', SHELLCHECK, async (t) => {
  const fates = fatesOf(t, {
    ...ci({
      called: { uses: './.github/workflows/lint.yml', with: { file: 'given.sh' } },
      foreign: { uses: 'acme/ci/.github/workflows/all.yml@v1' },
      actions: [
        { uses: 'actions/checkout@v4' },
        { uses: './.github/actions/lint' },
        { uses: 'nick-fields/retry@v3', with: { command: 'shellcheck retried.sh' } },
        { uses: 'acme/scan@v1' },
      ],
    }),
    '.github/workflows/lint.yml': workflow(
      { lint: [`shellcheck ${expression('inputs.file')}`] },
      { on: { workflow_call: { inputs: { file: { default: 'default.sh' } } } } },
    ),
    '.github/actions/lint/action.yml': {
      inputs: { file: { default: 'composite.sh' } },
      runs: { using: 'composite', steps: [{ shell: 'bash', run: `shellcheck ${expression('inputs.file')}` }] },
    },
    '.github/workflows/release.yml': workflow(
      { release: ['shellcheck release.sh'] },
      { on: { push: { tags: ['v*'] } } },
    ),
    '.github/workflows/broken.yml': 'jobs: [',
  });
  t.strictSame(fates, {
    '.github/workflows/broken.yml': 'it does not parse',
    'shellcheck given.sh': 'gate',
    'acme/ci/.github/workflows/all.yml': 'it is a workflow of another repo',
    'shellcheck composite.sh': 'gate',
    'shellcheck retried.sh': 'gate',
    'acme/scan': 'it is an action that only GitHub can run',
  });
});

t.test('what cannot run here is listed with its reason', SHELLCHECK, async (t) => {
  const fates = fatesOf(
    t,
    ci({
      db: { services: { postgres: { image: 'postgres' } }, steps: ['bats db'] },
      secret: [{ run: 'bats api', env: { KEY: expression('secrets.API_KEY') } }],
      shared: {
        env: { KEY: expression('secrets.DB_URL') },
        steps: ['shellcheck shared.sh', 'shellcheck "$KEY"', 'buf lint', 'bats shared'],
      },
      elsewhere: [{ uses: 'actions/checkout@v4', with: { repository: 'acme/other' } }, 'shellcheck other.sh'],
      nightly: [{ uses: 'dtolnay/rust-toolchain@nightly' }, 'cargo clippy'],
      token: [{ run: 'shellcheck token.sh', env: { GH: expression('secrets.GITHUB_TOKEN') } }],
      unresolved: [`shellcheck ${expression('steps.changed.outputs.files')}`],
      windows: { 'runs-on': 'windows-latest', steps: ['shellcheck windows.sh'] },
      allowed: [{ run: 'shellcheck one.sh', 'continue-on-error': true }, 'shellcheck two.sh || true'],
      prepared: ['sudo apt-get install -y bats', 'docker compose up -d', 'bats stack'],
      rewriting: ['shfmt -w .'],
      missing: ['hadolint Dockerfile'],
    }),
  );
  t.strictSame(fates, {
    'bats db': 'the job needs postgres',
    'bats api': 'it needs the secret API_KEY',
    'shellcheck shared.sh': 'gate',
    "shellcheck '$secrets_DB_URL'": 'it needs the secret DB_URL',
    'buf lint': 'it needs the secret DB_URL',
    'shellcheck other.sh': 'the job checks out another repo',
    'cargo clippy': "the job uses another of Rust's toolchains",
    'bats shared': 'it needs the secret DB_URL',
    'shellcheck token.sh': 'gate',
    "shellcheck '$steps_changed_outputs_files'": 'only a run can tell its arguments',
    'shellcheck windows.sh': 'the job is for Windows alone',
    'shellcheck one.sh': 'the repo lets it fail',
    'shellcheck two.sh': 'the repo lets it fail',
    'bats stack': 'its job first starts a server',
    'shfmt -w .': 'it only rewrites files',
    'hadolint Dockerfile': 'hadolint is not installed',
  });
});

t.test('other CI services are read, and a file with CRLF and a BOM reads the same', SHELLCHECK, async (t) => {
  const files = {
    '.gitlab-ci.yml':
      'lint:\n  script:\n    - cd ops\n    - shellcheck a.sh\ndb:\n  services: [redis]\n  script: bats db\n',
    '.circleci/config.yml':
      'jobs:\n  lint:\n    steps:\n      - checkout\n      - run:\n          command: shellcheck c.sh\n',
    Makefile: 'FILES = m.sh \\\n  n.sh\nlint:\n\t@shellcheck $(FILES)\n\t./notify\n',
    ...ci({ lint: ['make lint'] }),
  };
  const expected = {
    'shellcheck m.sh n.sh': 'gate',
    './notify': UNKNOWN,
    'cd ops && shellcheck a.sh': 'gate',
    'bats db': 'the job needs services',
    'shellcheck c.sh': 'gate',
  };
  const saved = Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
  const clean = fatesOf(t, { 'ops/a.sh': '', ...files });
  t.strictSame(clean, expected);
  t.strictSame(fatesOf(t, { 'ops/a.sh': '', ...Object.fromEntries(saved) }), clean);
});

t.test('what earlier steps of a job do decides whether a check can be a gate', async (t) => {
  const fates = fatesOf(
    t,
    ci({
      served: ['docker compose up -d db', 'shellcheck a.sh', 'bats db'],
      browser: ['npx playwright install chromium', 'bats pages'],
      beta: ['rustup default beta', 'cargo test fail'],
      unstable: ['cargo check -Z minimal-versions'],
      packed: ['npm pack', 'publint dist/a.tgz'],
      tools: ['sudo gem install mdl', 'pnpm ci', 'node -v', 'npm -s ls', 'go clean -testcache', 'shellcheck b.sh'],
      measured: ['coverage report --fail-under=90'],
    }),
  );
  t.strictSame(fates, {
    'shellcheck a.sh': 'gate',
    'bats db': 'its job first starts a server',
    'bats pages': 'it needs a browser',
    'cargo test fail': "the job uses another of Rust's toolchains",
    'cargo check -Z minimal-versions': "it needs Rust's nightly toolchain",
    'npm pack': 'it makes a package for release',
    'publint dist/a.tgz': 'it needs a package that is made for release',
    'shellcheck b.sh': 'gate',
    'coverage report --fail-under=90': "the app's coverage threshold takes its place",
  });
});

t.test('a checkout into a folder that only a run can name, and a long job with services', async (t) => {
  const path = `\${{ github.workspace }}/src/\${{ github.repository }}`;
  const moved = [
    { uses: 'actions/checkout@v4', with: { path } },
    { run: 'shellcheck a.sh', 'working-directory': `${path}/app` },
  ];
  const db = { services: { postgres: {} }, steps: ['bats a', 'bats b', 'bats c', 'bats d'] };
  t.strictSame(fatesOf(t, ci({ moved, db })), {
    'cd app && shellcheck a.sh': 'gate',
    'job db of .github/workflows/ci.yml': 'the job needs postgres',
  });
});

t.test('the same words with other variables are another check', async (t) => {
  const step = (MODE) => [{ run: 'bats all', env: { MODE } }];
  const repo = committedRepo(t, ci({ one: step('a'), two: step('b') }));
  repo.generate(['--yes', '--no-new-tools']);
  t.match(repo.read('snuff.yaml'), /MODE: a.*MODE: b/s);
  t.equal(repo.generate(['--check']).status, 0);
});

t.test('a program that the job fetches, a version query and targets with arguments that we cannot tell', async (t) => {
  const Makefile = 'one:\n\tbats $(subst a,b,c)\ntwo:\n\tbats $(subst d,e,f)\n';
  const jobs = { a: ['./mvnw --version', 'bin/shellcheck a.sh'], b: ['make one', 'make two'] };
  const { checks } = planOf(committedRepo(t, { Makefile, ...ci(jobs) }));
  t.strictSame(
    checks.map(({ command, gate, why }) => [command, gate ?? why]),
    [
      ['bin/shellcheck a.sh', 'the repo has no bin/shellcheck'],
      ['make one', 'one'],
      ['make two', 'two'],
    ],
  );
});

t.test(
  'a workflow that is on macOS by choice is adopted, and one that is about macOS is not',
  SHELLCHECK,
  async (t) => {
    const onMac = (run) => workflow({ lint: { 'runs-on': 'macos-latest', steps: [run] } });
    const fates = fatesOf(t, {
      '.github/workflows/ci.yml': onMac('shellcheck a.sh'),
      '.github/workflows/macos.yml': onMac('shellcheck b.sh'),
    });
    t.strictSame(fates, { 'shellcheck a.sh': 'gate', 'shellcheck b.sh': 'the job is for macOS alone' });
  },
);

t.test('chores and releases are not listed as checks', async (t) => {
  const steps = ['cp .env.ci .env', 'bats all', { uses: 'changesets/action@v1' }, 'npm publish'];
  const { stdout } = committedRepo(t, ci({ test: steps })).generate(['--dry-run', '--no-new-tools']);
  t.match(stdout, /Not checked\n.*\n +bats all +→ it follows cp .env.ci .env, which is not run\n\n/);
});

t.test("a matrix's repeats of a command are told in one line", SHELLCHECK, async (t) => {
  const strategy = { matrix: { shell: ['sh', 'bash', 'dash', 'ksh'] } };
  const repo = committedRepo(
    t,
    ci({ lint: { strategy, steps: [`shellcheck -s ${expression('matrix.shell')} a.sh`] } }),
  );
  t.match(
    repo.generate(['--dry-run']).stdout,
    /shellcheck -s bash a.sh \(and 2 more\) +→ shellcheck runs already.*\n\n/,
  );
});

t.test('a member that is not checked is not hidden behind a folder that is not an app', async (t) => {
  const { checks } = planOf(
    committedRepo(t, {
      'package.json': { private: true, workspaces: ['fixtures/*', 'libs/*'] },
      'fixtures/a/package.json': { name: 'a', scripts: { verify: 'eslint .' } },
      'libs/b/package.json': { name: 'b', scripts: { verify: './verify' } },
      ...ci({ verify: ['npm run verify --workspaces'] }),
    }),
  );
  t.match(checks.find(({ command }) => command.includes('--workspaces')).why, /libs\/b.*not known to be harmless/);
});

t.test('the plan is the same before and after an install', async (t) => {
  const repo = committedRepo(t, { '.gitignore': 'node_modules\n', ...ci({ lint: ['app/node_modules/.bin/knip'] }) });
  const { checks } = planOf(repo);
  t.match(checks, [{ becomes: 'gate' }]);
  repo.write({ 'app/node_modules/.bin/knip': '#!/bin/sh\nexec node ../knip/bin.js "$@"\n' });
  t.strictSame(planOf(repo).checks, checks);
});

t.test("a secret that a step gives to an action of the repo's is that action's need", async (t) => {
  const action = 'runs:\n  using: composite\n  steps:\n    - run: shellcheck a.sh\n      shell: bash\n';
  const step = { uses: './.github/actions/lint', env: { KEY: expression('secrets.API_KEY') } };
  t.strictSame(fatesOf(t, { '.github/actions/lint/action.yml': action, ...ci({ lint: [step] }) }), {
    'shellcheck a.sh': 'it needs the secret API_KEY',
  });
});
