import t from 'tap';
import { needs } from '../support/toolchain.js';
import { ci, expects, greenApp, journal, sh } from './support.js';

const NOTE = "const fs = require('node:fs');\nfs.appendFileSync(process.env.JOURNAL, 'generate\\n');\n";
const FROM_FOLDER = `${NOTE}fs.mkdirSync('gen', { recursive: true });
for (const name of fs.readdirSync('schemas')) fs.copyFileSync('schemas/' + name, 'gen/' + name);\n`;
const FROM_FILE = `${NOTE}fs.mkdirSync('gen', { recursive: true });\nfs.copyFileSync('schemas/a.json', 'gen/a.json');\n`;

const app = (generator, scripts = { postinstall: 'node generate.js' }) => ({
  'package.json': { name: 'app', version: '1.0.0', scripts: { test: 'node --test', ...scripts } },
  'generate.js': generator,
  'schemas/a.json': '1',
  'schemas/b.json': '2',
  'src/main.js': 'exports.a = 1;\n',
  'test/a.test.js': expects("require('../gen/a.json') === 1"),
});

t.test('postinstall runs again when its schema changes, with no new install', async (t) => {
  const repo = greenApp(t, app(FROM_FOLDER), 'npm install');
  repo.write({ 'node_modules/by-hand/index.js': '' });
  t.equal(ci(repo.write({ 'schemas/a.json': '3' })).status, 1);
  t.equal(repo.write({ 'schemas/a.json': '1' }).run('bin/ci', ['--force']).status, 0);
  t.ok(repo.has('node_modules/by-hand'));
  journal(repo);

  const usesB = { 'test/b.test.js': expects("require('../gen/b.json') === 2"), 'README.md': '# App\n' };
  t.equal(ci(repo.write(usesB)).status, 0);
  t.strictSame(journal(repo), [], 'not for tests and Markdown');
  t.equal(
    ci(repo.remove('gen').write({ 'README.md': '# The app\n', 'test/c.test.js': expects('1') })).status,
    0,
    'what is gone is generated again',
  );
  t.match(ci(repo.remove('schemas/b.json')), { status: 1, output: 'gen/b.json' }, 'and what is stale is taken away');
});

t.test('a script that names its files does not run for other code', async (t) => {
  const repo = greenApp(t, app(FROM_FILE), 'npm install');
  t.equal(ci(repo.write({ 'src/main.js': 'exports.a = 2;\n' })).status, 0);
  t.strictSame(journal(repo), []);
  t.equal(ci(repo.write({ 'schemas/a.json': '3' })).status, 1);
  t.match(ci(repo.write({ 'generate.js': 'process.exit(3);\n' })), { status: 1, stdout: /FAIL .*postinstall/ });
  t.equal(ci(repo.write(app(FROM_FILE))).status, 0);
  t.equal(ci(repo.write(app(FROM_FILE, {}))).status, 1, 'its output goes with it');
});

t.test('scripts that the installer is told to ignore stay ignored', async (t) => {
  const files = { ...app(FROM_FILE), '.npmrc': 'ignore-scripts=true\n', 'test/a.test.js': expects('true') };
  const repo = greenApp(t, files, 'npm install');
  t.equal(ci(repo.write({ 'schemas/a.json': '3' })).status, 0);
  t.notOk(repo.has('gen'));
});

t.test('a script that writes a tracked file settles', async (t) => {
  const writes = `${FROM_FOLDER}fs.writeFileSync('src/stamp.js', '// ' + Math.random());\n`;
  const repo = greenApp(t, app(writes), 'npm install');
  t.equal(ci(repo.write({ 'src/main.js': 'exports.a = 2;\n' })).status, 0);
});

t.test("the scratch checkout does not keep a deleted schema's code", async (t) => {
  const files = { ...app(FROM_FOLDER), 'test/b.test.js': expects("require('../gen/b.json') === 2") };
  const repo = greenApp(t, files, 'npm install');
  repo.generate(['--yes', '--no-install', '--no-new-tools', '--git-hooks']);
  sh(repo, 'git add -A; echo // >>src/main.js; git add src; echo // >>src/main.js; git commit -m One');
  sh(repo, 'git rm --cached schemas/b.json');
  t.match(repo.run('git', ['commit', '-m', 'Two']), { status: 1, output: 'gen/b.json' });
});

for (const manager of ['npm', 'pnpm', 'yarn', 'bun']) {
  t.test(`${manager}: a member's script, which reads a file of the root`, needs(manager), async (t) => {
    const member = app(FROM_FILE.replace('schemas/a.json', '../../shared/a.json'));
    const files = {
      'package.json': { name: 'root', private: true, workspaces: ['p/*'] },
      ...(manager === 'pnpm' && { 'pnpm-workspace.yaml': 'packages: [p/*]\n' }),
      ...Object.fromEntries(Object.entries(member).map(([path, text]) => [`p/app/${path}`, text])),
      'shared/a.json': '1',
    };
    const repo = greenApp(t, files, `${manager} install`);
    t.equal(ci(repo.write({ 'shared/a.json': '3' })).status, 1);
    t.equal(ci(repo.write({ 'shared/a.json': '1', 'p/app/src/main.js': '' })).status, 0);
  });
}

const edit = (repo, value) => ci(repo.write({ 'src/main.js': `exports.a = ${value};\n` }));

t.test('an edited file stays, and is backed up if the script overwrites it', async (t) => {
  const seeds = `${FROM_FOLDER}for (const path of ['local.json', 'gen/seed.json']) {
  if (!fs.existsSync(path)) fs.writeFileSync(path, '{}');
}\n`;
  const files = { ...app(seeds), '.gitignore': 'node_modules/\ngen/\nlocal.json\n' };
  const repo = greenApp(t, files, 'npm install --ignore-scripts');
  repo.write({ 'local.json': '"a"', 'gen/seed.json': '"b"', 'gen/b.json': '"c"' });
  const { status, output } = edit(repo, 4);
  t.equal(status, 0);
  t.equal(repo.read(`${/(\.snuff\/backups\/\S+): gen\/b\.json\n/.exec(output)[1]}/gen/b.json`), '"c"');
  t.notMatch(edit(repo, 2).output, 'backups');
  t.strictSame(
    ['local.json', 'gen/seed.json', 'gen/b.json'].map((path) => repo.read(path)),
    ['"a"', '"b"', '2'],
  );
  t.equal(edit(repo.remove('local.json'), 3).status, 0);
  t.equal(repo.read('local.json'), '{}', 'and once it is deleted, it is seeded again');
});

t.test('a file that was saved during a run stays, while stale output goes', async (t) => {
  // The script stands in for an editor, so that the save falls within the run.
  const saves = `${FROM_FOLDER.replaceAll('gen', 'made')}for (const path of process.env.SAVE?.split(' ') ?? []) {
  fs.writeFileSync(path, '"mine"');
}\n`;
  const mine = ['NOTES.local.md', 'src/try.local.js', 'made/NOTES.md'];
  const files = {
    ...app(saves),
    '.gitignore': 'node_modules/\nmade/\n*.local.*\n',
    'test/a.test.js': expects("require('../made/b.json') === 2"),
  };
  const repo = greenApp(t, files, 'npm install');
  repo.write({ 'src/main.js': '' });
  t.equal(repo.run('bin/ci', ['--all'], { env: { SAVE: mine.join(' ') } }).status, 0);
  t.match(ci(repo.remove('schemas/b.json')), { status: 1, output: 'made/b.json' });
  t.strictSame(
    mine.filter((path) => repo.has(path)),
    mine,
  );
});

t.test('a lone output that one run wrote goes with its source', async (t) => {
  const lone = `${NOTE}if (fs.existsSync('schemas/b.json')) fs.copyFileSync('schemas/b.json', 'src/b.json');\n`;
  const files = {
    ...app(lone),
    '.gitignore': 'node_modules/\nsrc/b.json\n',
    'test/a.test.js': expects("require('../src/b.json') === 2"),
  };
  t.match(ci(greenApp(t, files, 'npm install').remove('schemas/b.json')), { status: 1, output: 'src/b.json' });
});

t.test('a schema under spec/, content, and documentation that the script names are its sources', async (t) => {
  const lists = `${NOTE}fs.mkdirSync('gen', { recursive: true });
const texts = ['spec', 'content', 'docs'].flatMap((dir) => fs.readdirSync(dir).map((name) => fs.readFileSync(dir + '/' + name)));
fs.writeFileSync('gen/a.json', texts.join('').includes('broken') ? '0' : '1');\n`;
  const sources = { 'spec/api.spec.yaml': 'a: 1\n', 'content/post.md': '# Post\n', 'docs/guide.md': '# Guide\n' };
  const repo = greenApp(t, { ...app(lists), ...sources }, 'npm install');
  for (const path of Object.keys(sources)) {
    t.equal(ci(repo.write({ [path]: 'broken\n' })).status, 1, path);
    t.equal(ci(repo.write({ ...sources, 'src/main.js': `// ${path}\n` })).status, 0);
  }
  journal(repo);
  t.equal(repo.run('bin/ci', ['--force']).status, 0);
  t.strictSame(journal(repo), ['generate'], '--force runs it, once');
});
