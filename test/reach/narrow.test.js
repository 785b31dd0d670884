import t from 'tap';
import { makeRepo, matrix } from '../support/repo.js';
import { explanations, readsIn, scannedRepo } from './support.js';

const IMPORT = "import { x } from '@shop/lib';\n";
const SAMPLE = `check(\`\n  ${IMPORT}\`);\n`;
const PNPM = { 'package.json': { name: 'root' }, 'pnpm-workspace.yaml': 'packages: [apps/*]\n' };
const LIB = ['app apps/lib'];

/** Each is what it shows, the app's files, those of the root, and what the app then reads. */
const SAMPLES = [
  ['a test case', { 'a.test.ts': SAMPLE }, PNPM, []],
  ['a fixture of a codemod', { '__testfixtures__/a.input.ts': IMPORT }, PNPM, []],
  ['the usual hoisting', { 'a.test.ts': SAMPLE }, { ...PNPM, '.npmrc': 'public-hoist-pattern[]=*eslint*\n' }, []],
  ['a real import too', { 'a.test.ts': IMPORT + SAMPLE }, PNPM, LIB],
  ['a real import in the next file', { 'a.test.ts': SAMPLE, 'b.test.ts': IMPORT }, PNPM, LIB],
  ['an indented import after a template', { 'a.test.ts': `check(\`\\\`\`);\n  ${IMPORT}` }, PNPM, LIB],
  ['an import after a stray backtick', { 'a.test.ts': `// \`\n${IMPORT}` }, PNPM, LIB],
  ['a generator', { 'generate.ts': SAMPLE }, PNPM, LIB],
  ['any other fixture', { 'fixtures/a.ts': IMPORT }, PNPM, LIB],
  ['npm', { 'a.test.ts': SAMPLE }, { 'package.json': { workspaces: ['apps/*'] } }, LIB],
  ['a hoisting pnpm', { 'a.test.ts': SAMPLE }, { ...PNPM, '.npmrc': 'public-hoist-pattern[]=@shop/*\n' }, LIB],
  [
    'a package of the root',
    { 'a.test.ts': SAMPLE },
    { ...PNPM, 'package.json': { devDependencies: { '@shop/lib': 'workspace:*' } } },
    LIB,
  ],
  [
    'an alias',
    { 'a.test.ts': SAMPLE },
    { ...PNPM, 'tsconfig.json': { compilerOptions: { paths: { '@shop/*': ['./apps/*/index.ts'] } } } },
    LIB,
  ],
];

for (const [name, own, root, reads] of SAMPLES) {
  t.test(`a quoted import counts unless it could not be resolved: ${name}`, async (t) => {
    const apps = { 'apps/lib': ['javascript', { 'index.ts': '' }], 'apps/web': ['javascript', own] };
    t.strictSame(readsIn(scannedRepo(t, apps, root))['apps/web'], reads);
  });
}

t.test('an app counts only the lines of an ignore file above it that can match its inputs', async (t) => {
  const app = (name, code = '') => ({
    [`apps/${name}/package.json`]: { name, scripts: { test: 'node --test' } },
    [`apps/${name}/a.test.js`]: code,
  });
  const repo = makeRepo(t, {
    ...app('api'),
    ...app('web', "require('../../shared/a.js');\n"),
    'shared/a.js': '',
    '.gitignore': 'node_modules\n',
    '.prettierignore': '',
  });
  repo.generate(['--yes', '--no-install', '--no-new-tools', '--coverage', 'off']);
  repo.run('bin/ci', ['--all']);
  const ranAfter = (file, line) => {
    const result = repo.write({ [file]: `${repo.read(file)}${line}\n` }).run('bin/ci', ['--all']);
    return Object.entries(matrix(result)).flatMap(([id, row]) => (/^PASS/.test(row) ? id : []));
  };
  t.strictSame(ranAfter('.gitignore', '\n# Notes\n/notes\napps/other/out'), []);
  t.strictSame(ranAfter('.gitignore', '!/Apps/API/out/'), ['apps/api']);
  t.strictSame(ranAfter('.prettierignore', 'shared/*.js'), ['apps/web']);
  for (const line of ['out/', 'apps/*/made', '**/made/a', '/app[s]/web/made', '{apps,libs}/made'])
    t.strictSame(ranAfter('.gitignore', line), ['apps/api', 'apps/web'], line);

  repo.commit().run('bin/ci', ['--all', '--force']);
  repo.write({ '.gitignore': `${repo.read('.gitignore')}/more\n`, 'apps/api/b.js': '' });
  t.match(repo.snuff(['why', 'apps/api']).stdout, /:\n {2}apps\/api\/b.js \w+\n(?!.*gitignore)/);
});

t.test('a preset that maps a package to its own sources does not make its users read them', async (t) => {
  const preset = (table) => ['javascript', { 'index.ts': `export const preset = { alias: ${table} };\n` }];
  const reads = readsIn(
    scannedRepo(
      t,
      {
        'apps/lib': ['javascript', { 'src/index.ts': '', 'test/mock.ts': '' }],
        'apps/own': preset("{ '@shop/lib': resolve(\n  base,\n  'apps/lib/src',\n), '@shop/lib/a': '../lib/src' }"),
        'apps/other': preset("{ 'short': resolve(base, 'apps/lib/src') }"),
        'apps/loads': preset("{ '@shop/lib': '../lib/src' }, setupFiles: ['@shop/lib/setup']"),
        'apps/resolves': preset("{ 'short': require.resolve('@shop/lib/src') }"),
        'apps/mock': preset("{ '@shop/lib': '../lib/test/mock.ts' }"),
        'apps/user': ['javascript', { 'a.ts': `import '@shop/own';\n${IMPORT}` }],
      },
      PNPM,
    ),
  );
  t.strictSame(reads, {
    'apps/lib': [],
    'apps/own': [],
    'apps/other': ['/apps/lib/src'],
    'apps/loads': ['/apps/lib/src'],
    'apps/resolves': LIB,
    'apps/mock': ['/apps/lib/test/mock.ts'],
    'apps/user': ['app apps/lib', 'app apps/own'],
  });
});

t.test("a dependency's list of files to lint counts only for those that name it", async (t) => {
  const user = (files) => ['javascript', { 'a.ts': "import '@shop/config';\n", ...files }];
  const repo = scannedRepo(
    t,
    {
      'apps/config': ['javascript', { 'index.ts': '', 'tsconfig.eslint.json': { include: ['../*/check.ts'] } }],
      'apps/lib': ['javascript', { 'check.ts': '' }],
      'apps/plain': user({}),
      'apps/extends': user({ 'tsconfig.json': { extends: '@shop/config/tsconfig.eslint.json' } }),
    },
    PNPM,
  );
  const inputs = explanations(repo);
  const readersOf = (path) => Object.keys(inputs).filter((app) => inputs[app].inputs.includes(path));
  t.strictSame(readersOf('apps/config/tsconfig.eslint.json').sort(), ['apps/config', 'apps/extends']);
  t.strictSame(readersOf('apps/lib/check.ts').sort(), ['apps/config', 'apps/lib']);
});
