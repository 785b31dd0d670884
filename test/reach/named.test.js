import t from 'tap';
import { explanations, readsIn, scannedRepo } from './support.js';

const SHARED = {
  'proto/api.proto': 'import "common.proto";\n',
  'proto/common.proto': '',
  'proto/other.proto': '',
  'tests/fixtures/a.json': '{}',
  'tests/fixtures/b.json': '{}',
  'shared/util.ts': "export * from './deep';\n",
  'shared/deep.ts': '',
  'shared/unused.ts': '',
  'scripts/gen.sh': '#!/bin/sh\ncat "$(dirname "$0")/list.csv"\n',
  'scripts/list.csv': '',
  'docs/guide.md': '',
  'README.md': '',
  'spec.json': '',
  'shared/_vars.scss': '',
  'common/__init__.py': '',
  'common/money/__init__.py': '',
  'common/money/tax.py': '',
  'shared/tax.rb': '',
  'my data/(old) é.json': '',
  'my data/[id].ts': '',
};
const [FIXTURES, FIXTURE] = ['/tests/fixtures', '/tests/fixtures/a.json'];
const PROTO = ['/proto/api.proto', '/proto/common.proto'];
const LIB = [
  'javascript',
  {
    'src/index.ts': '',
    'data/rates.json': '{}',
    'scripts/gen.js': "import './part.js';\n",
    'scripts/part.js': '',
    'test/helper.ts': '',
  },
];

/** Each is the stack, one file with its text, and what the app then reads. */
const CASES = [
  ['javascript', 'src/a.ts', "readFileSync(new URL('../../../proto/api.proto', import.meta.url), 'utf8')", PROTO],
  ['javascript', 'src/a.ts', "readFileSync('../../tests/fixtures/a.json', 'utf8')", [FIXTURE]],
  ['javascript', 'src/a.ts', "join(__dirname, '..', '..', '..', 'tests', 'fixtures', 'a.json')", [FIXTURE]],
  ['javascript', 'src/a.ts', "path.join(\n  repoRoot,\n  'tests',\n  'fixtures',\n  name,\n)", [FIXTURES]],
  ['javascript', 'src/a.ts', `read(\`\${root}/tests/fixtures/\${name}.json\`)`, [FIXTURES]],
  ['javascript', 'src/a.ts', "const up = resolve(here, '../../..');\nread(join(up, 'docs'))", ['/docs']],
  ['javascript', 'src/a.ts', "write(join(temporary, 'README.md')); write(join(cwd, 'docs'))", []],
  ['javascript', 'src/a.ts', "/**\n * import { x } from '@shop/lib'\n */", []],
  ['javascript', 'tsconfig.json', '{ "references": [{ "path": "../lib/tsconfig.build.json" }] }', ['app apps/lib']],
  ['javascript', 'src/a.ts', "read('../../my data/(old) é.json')", ['/my data/(old) é.json']],
  ['javascript', 'src/a.ts', "import '../../../my data/[id]';", ['/my data/[id].ts']],
  ['javascript', 'src/a.ts', "run('../../scripts/gen.sh --all')", ['/scripts/gen.sh', '/scripts/list.csv']],
  ['javascript', 'src/a.ts', "require(path.join(__dirname, '../../../shared/deep'))", ['/shared/deep.ts']],
  [
    'javascript',
    'jest.config.js',
    "module.exports = { globalSetup: '<rootDir>/../../shared/deep' }",
    ['/shared/deep.ts'],
  ],
  [
    'javascript',
    'jest.config.js',
    "x = { moduleNameMapper: { '\\\\.css$': '<rootDir>/../../shared/deep.ts' } }",
    ['/shared/deep.ts'],
  ],
  ['javascript', 'src/a.ts', "fromRoot('spec.json')", ['/spec.json']],
  ['javascript', 'src/a.ts', "new URL('spec.json', base)", ['/spec.json']],
  ['javascript', 'src/a.tsx', "<p>Don't {load('../../tests/fixtures/a.json')}</p>; <Link to=\"../lib\" />", [FIXTURE]],
  [
    'javascript',
    'src/a.scss',
    "@use '../../../shared/vars'; a { b: url(../../../spec.json) }",
    ['/shared/_vars.scss', '/spec.json'],
  ],
  ['javascript', 'a.json', '{ "$ref": "../../spec.json#/x" }', ['/spec.json']],
  ['javascript', 'src/a.ts', `fetch(\`\${API_ROOT}/lib/users\`);\n//import x from '@shop/lib';`, []],
  ['javascript', 'package.json', '{ "scripts": { "prepack": "cp -r ../../docs ." } }', []],
  ['javascript', 'package.json', '{ "repository": { "directory": "apps/lib" }, "homepage": "../../docs" }', []],
  [
    'javascript',
    'package.json',
    '{ "scripts": { "prepack": "cp -r ../../docs .", "lint": "attw --pack" } }',
    ['/docs'],
  ],
  [
    'javascript',
    'package.json',
    '{ "scripts": { "docs": "cp -r ../../docs .", "prepack": "npm run docs", "test": "npm pack" } }',
    ['/docs', 'program npm'],
  ],
  ['javascript', 'package.json', '{ "scripts": { "dev": "cd ../lib", "release": "../../scripts/gen.sh" } }', []],
  ['javascript', 'src/a.ts', `export default "${'{\\"name\\":1}'.repeat(70_000)}";`, []],
  ['javascript', 'src/a.ts', "read(top + '/tests/fixtures/a.json')", [FIXTURE]],
  ['javascript', 'src/a.ts', "read('../../tests/fixtures/case-' + n)", [FIXTURES]],
  [
    'javascript',
    'src/a.ts',
    "const files = ['../../tests/fixtures/a.json', '../../docs/guide.md'];",
    ['/docs/guide.md', FIXTURE],
  ],
  ['javascript', 'src/a.ts', "cpSync('../../tests/fixtures', 'out')", [FIXTURES]],
  ['javascript', 'src/a.ts', "const FILE = 'tests/fixtures/a.json';", [FIXTURE]],
  ['javascript', 'src/a.ts', "import { x } from '../../../shared/util.js';", ['/shared/deep.ts', '/shared/util.ts']],
  [
    'javascript',
    'src/a.ts',
    "\uFEFFimport {\r\n  x,\r\n} from '../../../shared/util';\r\n",
    ['/shared/deep.ts', '/shared/util.ts'],
  ],
  ['javascript', 'src/a.ts', "execSync('sh ../../scripts/gen.sh --all')", ['/scripts/gen.sh', '/scripts/list.csv']],
  ['javascript', 'src/a.ts', "import { x } from '@shop/lib';", ['app apps/lib']],
  ['javascript', 'src/a.ts', "await import('@shop/lib/test/helper')", ['/apps/lib/test/helper.ts', 'app apps/lib']],
  ['javascript', 'src/a.ts', "require('../../lib/src')", ['app apps/lib']],
  ['javascript', 'src/a.ts', "spawn('node', ['../lib/dist/cli.js'])", ['app apps/lib']],
  ['javascript', 'src/a.ts', "import rates from '../../lib/data/rates.json';", ['/apps/lib/data/rates.json']],
  ['javascript', 'src/a.ts', "import { x } from '~lib/index';", ['app apps/lib']],
  ['javascript', 'src/a.ts', "import { x } from '#shared/deep';", ['/shared/deep.ts']],
  ['javascript', 'src/a.css', "@import '../../../shared/deep.ts';", ['/shared/deep.ts']],
  [
    'javascript',
    'package.json',
    '{ "scripts": { "build": "node ../lib/scripts/gen.js" } }',
    ['/apps/lib/scripts/gen.js', '/apps/lib/scripts/part.js'],
  ],
  ['javascript', 'bin/test', '#!/bin/sh\ndiff a "$REPO_ROOT"/docs/guide.md\n', ['/docs/guide.md']],
  ['javascript', 'src/a.ts', "const name = '@shop/lib'; log('docs', 'tests'); resolve(here, '../..');", []],
  [
    'javascript',
    'src/a.ts',
    "// See '../../docs/guide.md'.\nfetch('/docs/guide.md'); fetch('https://example.test/docs/guide.md');",
    [],
  ],
  ['javascript', 'README.md', 'See [the guide](../../docs/guide.md).', []],
  ['javascript', 'package.json', '{ "files": ["README.md", "docs"], "scripts": { "docs": "true" } }', []],
  [
    'javascript',
    'vite.config.ts',
    "export default { resolve: { alias: { '@l': resolve(__dirname, '../lib/src') } } };",
    [],
  ],
  ['python', 'tests/test_a.py', 'F = Path(__file__).parents[3] / "tests" / "fixtures" / "a.json"', [FIXTURE]],
  ['python', 'a.py', 'BASE_DIR / "spec.json"', ['/spec.json']],
  [
    'python',
    'a.py',
    'from common.money.tax import rate',
    ['/common/__init__.py', '/common/money/__init__.py', '/common/money/tax.py'],
  ],
  ['python', 'a.py', 'import docs, proto', []],
  ['python', 'requirements.txt', '-r ../../spec.json', ['/spec.json']],
  ['go', 'a.go', 'migrate.New("file://../../docs")', ['/docs']],
  ['go', 'a.go', 'fmt.Sprintf("../../tests/fixtures/%03d.json", n)', [FIXTURES]],
  ['python', 'a.py', 'os.path.join(os.path.dirname(__file__), "..", "..", "proto", "api.proto")', PROTO],
  ['python', 'a.py', 'open(f"{ROOT}/tests/fixtures/{name}.json")', [FIXTURES]],
  ['python', 'a.py', 'sys.path.insert(0, str(ROOT / "shared"))', ['/shared']],
  ['python', 'a.py', '"""Usage: see docs."""\nimport json, os\nfrom . import b\n', []],
  ['go', 'a_test.go', 'os.ReadFile(filepath.Join("..", "..", "tests", "fixtures", "a.json"))', [FIXTURE]],
  ['go', 'a.go', 'package a\nimport (\n\t"shared"\n\t"tests/fixtures"\n)', []],
  ['rust', 'src/lib.rs', 'const A: &str = include_str!("../../../docs/guide.md");', ['/docs/guide.md']],
  ['rust', 'src/lib.rs', 'read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/a.json"))', [FIXTURE]],
  ['rust', 'src/lib.rs', 'root.join("tests").join("fixtures")', [FIXTURES]],
  ['ruby', 'spec/a_spec.rb', 'File.expand_path("../../../../tests/fixtures/a.json", __FILE__)', [FIXTURE]],
  ['ruby', 'spec/a_spec.rb', 'File.read("#{__dir__}/../../../tests/fixtures/a.json")', [FIXTURE]],
  ['ruby', 'lib/a.rb', 'require_relative "../../../shared/tax"', ['/shared/tax.rb']],
  ['ios', 'Sources/A.swift', 'root.appendingPathComponent("tests/fixtures/a.json")', [FIXTURE]],
];

t.test('an app reaches what its text names, in any language, and no more', async (t) => {
  const apps = CASES.map(([stack, path, text], index) => [`apps/case${index}`, [stack, { [path]: text }]]);
  const repo = scannedRepo(
    t,
    { ...Object.fromEntries(apps), 'apps/lib': LIB },
    {
      ...SHARED,
      'package.json': {
        workspaces: ['apps/*'],
        scripts: { docs: 'serve docs/ apps/lib', release: 'sh scripts/gen.sh' },
      },
      'tsconfig.json': { compilerOptions: { paths: { '~lib/*': ['apps/lib/src/*'], '#shared/*': ['./shared/*'] } } },
      'eslint.config.js': "export default [{ ignores: ['docs/guide.md'] }, { files: ['scripts/**', 'apps/lib/src'] }];",
      'vitest.config.ts': "export default { test: { projects: ['apps/*/vite.config.ts', './apps/lib'] } };",
    },
  );
  const reads = readsIn(repo);
  for (const [index, [, path, text, expected]] of CASES.entries())
    t.strictSame(reads[`apps/case${index}`], expected, `${path}: ${JSON.stringify(text.slice(0, 200))}`);
});

t.test('an alias in code resolves the imports that use it', async (t) => {
  const config = (table) => ({
    'vite.config.ts': `export default { resolve: { alias: ${table} } };`,
    'a.ts': "import '@l/index';",
  });
  const repo = scannedRepo(t, {
    'apps/map': ['javascript', config("{ '@l': resolve(__dirname, '../lib/src') }")],
    'apps/list': ['javascript', config("[{ find: '@l', replacement: '../lib/src' }]")],
    'apps/pattern': ['javascript', config("[{ find: /^@l/, replacement: '../lib/src' }]")],
    'apps/jest': [
      'javascript',
      {
        'jest.config.js': "module.exports = { moduleNameMapper: { '^@l/(.*)$': '<rootDir>/../lib/src/$1' } };",
        'a.ts': "import '@l/index';",
      },
    ],
    'apps/base': [
      'javascript',
      { 'tsconfig.json': { compilerOptions: { baseUrl: '..' } }, 'a.ts': "import 'lib/src';" },
    ],
    'apps/lib': LIB,
  });
  for (const [name, { inputs }] of Object.entries(explanations(repo)))
    t.ok(inputs.includes('apps/lib/src/index.ts'), name);
});

t.test('a member of a uv workspace reaches the member that it imports', async (t) => {
  const repo = scannedRepo(
    t,
    {
      'libs/api': [
        'python',
        { 'src/api/a.py': 'from money.tax import rate\nimport api.b\n', 'tests/test_a.py': 'import tests.data' },
      ],
      'libs/cash': ['python', { 'src/money/tax.py': '', 'src/money/__init__.py': '', 'tests/data.py': '' }],
    },
    { 'pyproject.toml': '[tool.uv.workspace]\nmembers = ["libs/*"]\n' },
  );
  t.strictSame(readsIn(repo), { 'libs/api': ['app libs/cash'], 'libs/cash': [] });
});

t.test('configuration above an app counts for the stacks that can read it', async (t) => {
  const above = {
    'tsconfig.base.json': { extends: './config/strict.json' },
    'config/strict.json': '{}',
    'ruff.toml': '',
    '.golangci.yml': '',
    '.prettierrc': '',
    '.whatever': '',
    '.gitattributes': '',
    'notes.txt': '',
    Makefile: '',
    '.changeset/a.md': '',
  };
  const repo = scannedRepo(t, { web: ['javascript', {}], api: ['python', {}], cli: ['go', {}] }, above);
  const outside = Object.entries(explanations(repo)).map(([name, { inputs }]) => [
    name,
    inputs.filter((path) => path in above),
  ]);
  t.strictSame(Object.fromEntries(outside), {
    api: ['.whatever', 'ruff.toml'],
    cli: ['.golangci.yml', '.whatever'],
    web: ['.prettierrc', '.whatever', 'config/strict.json', 'tsconfig.base.json'],
  });
});

t.test(
  'variables that the text names count when they are set, except those that name a run or a terminal',
  async (t) => {
    const texts = [
      [
        'javascript',
        'a.ts',
        'import.meta.env.VITE_URL; process.env.CI; process.env.PATH; process.env.TERM; process.env.UNSET',
      ],
      ['javascript', 'a.ts', 'const { VITE_URL, GITHUB_RUN_ID } = process.env;'],
      ['javascript', 'a.ts', 'createEnv({ server: { VITE_URL: z.string() }, runtimeEnv: process.env })'],
      ['javascript', 'package.json', '{ "scripts": { "test": "run --at $VITE_URL" } }'],
      ['python', 'a.py', 'os.environ.get("VITE_URL")'],
      ['python', 'a.py', 'class Settings(BaseSettings):\n    vite_url: str\n'],
      ['python', 'a.py', 'class Settings(BaseSettings):\n    model_config = dict(env_prefix="VITE_")\n'],
      ['javascript', 'a.ts', 'const e = process.env as Env; e.VITE_URL'],
      ['javascript', 'a.ts', 'setting("VITE_URL")'],
      ['go', 'a.go', 'URL string `env:"VITE_URL,required"`'],
      ['rust', 'a.rs', '#[arg(long, env)]\n    vite_url: String,'],
      ['go', 'a.go', 'os.LookupEnv("VITE_URL")'],
      ['rust', 'a.rs', 'std::env::var("VITE_URL")'],
      ['ruby', 'a.rb', "ENV.fetch('VITE_URL')"],
    ];
    const repo = scannedRepo(
      t,
      Object.fromEntries(texts.map(([stack, path, text], index) => [`a${index}`, [stack, { [path]: text }]])),
    );
    const reads = readsIn(repo, { env: { VITE_URL: 'x', CI: '1', TERM: 'dumb', GITHUB_RUN_ID: '7' } });
    for (const [index, [, , text]] of texts.entries()) t.strictSame(reads[`a${index}`], ['variable VITE_URL'], text);
  },
);

t.test('Markdown that a module embeds counts for its dependents', async (t) => {
  const repo = scannedRepo(t, {
    lib: ['go', { 'a.go': 'package lib\n//go:embed help\nvar Help embed.FS\n', 'help/a.md': '', 'README.md': '' }],
    cli: ['go', { 'go.mod': 'module cli\nreplace example.test/lib => ../lib\n' }],
  });
  t.strictSame(
    explanations(repo).cli.inputs.filter((path) => path.endsWith('.md')),
    ['lib/help/a.md'],
  );
});

t.test('ignored sources that an app loads, and ignored files that it does not', async (t) => {
  const cases = [
    [{ 'a.js': "import './logs/a.js';", 'logs/a.js': '' }, 'logs'],
    [{ 'a.js': "readFileSync(new URL('./lib/a.json', import.meta.url));", 'lib/a.json': '' }, 'lib'],
    [{ 'a.js': `await import(\`./lib/\${name}.js\`);`, 'lib/a.js': '' }, 'lib'],
    [{ 'package.json': { imports: { '#lib/*': './lib/*' } }, 'a.js': "import '#lib/a.js';", 'lib/a.js': '' }, 'lib'],
    [{ 'package.json': { scripts: { test: 'node lib/a.js' } }, 'lib/a.js': '' }, 'lib'],
    [
      { 'test/a.js': "const dir = join(here, 'keys');", 'test/keys/a.json': '', 'test/keys/k.pem': '' },
      'test/keys/k.pem',
    ],
    [{ 'a.js': "writeFileSync('./lib/a.json', read());", 'lib/a.json': '' }],
    [{ 'test/a.js': "read('../logs/a.txt'); read('../k.local.pem');", 'logs/a.txt': '', 'k.local.pem': '' }],
    [{ 'src/a.js': '', 'src/globals.d.ts': '' }, 'src/globals.d.ts'],
    [{ 'src/a.ts': '', 'src/a.d.ts': '', 'next-env.d.ts': '' }],
    [{ 'package.json': { name: 'hand', main: 'lib/a.js' }, 'lib/a.js': '' }],
  ];
  const apps = Object.fromEntries(cases.map(([files], index) => [`a${index}`, ['javascript', files]]));
  const repo = scannedRepo(
    t,
    { ...apps, user: ['javascript', { 'a.js': "import 'hand';" }] },
    { '.gitignore': 'lib/\nlogs\n*.pem\n*.d.ts\n', 'package.json': { workspaces: ['*'] } },
  );
  const reads = readsIn(repo);
  for (const [index, [files, entry]] of cases.entries())
    t.strictSame(reads[`a${index}`], entry ? [`ignored file /a${index}/${entry}`] : [], JSON.stringify(files));
  t.strictSame(reads.user, [`app a${cases.length - 1}`, `ignored file /a${cases.length - 1}/lib`]);
});

t.test('a tsconfig.json with no list of sources takes that of the one it extends', async (t) => {
  const extending = (fields) => ['javascript', { 'tsconfig.json': { extends: '../../tsconfig.json', ...fields } }];
  const repo = scannedRepo(
    t,
    { 'apps/whole': extending(), 'apps/own': extending({ include: ['src'] }), 'libs/lib': LIB },
    { 'tsconfig.json': { include: ['libs/*/test/**/*.ts'] } },
  );
  const checks = explanations(repo);
  const inLib = (app) => checks[app].inputs.filter((path) => path.startsWith('libs/'));
  t.strictSame([inLib('apps/whole'), inLib('apps/own')], [['libs/lib/test/helper.ts'], []]);
});

t.test('why says what reached a path', async (t) => {
  const repo = scannedRepo(
    t,
    { 'apps/web': ['javascript', { 'src/client.ts': "load('../../proto/api.proto');" }] },
    SHARED,
  );
  t.strictSame(repo.snuff(['why', 'web']).stdout.split('\n').slice(1, -1), [
    'apps/web reads /proto/api.proto (named in src/client.ts)',
    'apps/web reads /proto/common.proto (named in /proto/api.proto)',
  ]);
});
