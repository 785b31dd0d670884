import { join } from 'node:path';
import t from 'tap';
import { makeRepo, PROJECT } from '../support/repo.js';
import { adopt } from '../support/stack-contract.js';
import { needs } from '../support/toolchain.js';

const audit = (repo, ...args) => repo.run(process.execPath, [join(PROJECT, 'audit/main.js'), ...args]);

const manifest = (name, more) => ({ name, version: '1.0.0', scripts: { test: 'node check.js' }, ...more });
const reading = (path) => `require('node:fs').readFileSync(${path});\n`;
/** The path as an expression in which no scan can find it. */
const computed = (path) => `Buffer.from('${Buffer.from(path).toString('hex')}', 'hex').toString()`;

const BUILD = `const fs = require('node:fs');
fs.mkdirSync('dist', { recursive: true });
fs.writeFileSync('dist/index.js', 'exports.rate = 1;');
`;

function shop(t, files) {
  const args = ['--yes', '--no-new-tools', '--coverage', 'off'];
  const prepare = (repo) => repo.run('npm', ['install', '--offline', '--no-audit', '--no-fund']);
  return adopt(
    t,
    {
      '.gitignore': 'node_modules/\ndist/\n*.tmp\n',
      'package.json': { private: true, workspaces: ['lib', 'web', 'other'] },
      'lib/package.json': manifest('lib', { main: 'dist/index.js', scripts: { build: 'node build.js' } }),
      'lib/build.js': BUILD,
      'web/package.json': manifest('web', { dependencies: { lib: '*' } }),
      'web/check.js': "require('lib');\n",
      'other/package.json': manifest('other'),
      'other/check.js': '',
      'tests/fixtures/tarifs-été.txt': '1\n',
      ...files,
    },
    { args, prepare },
  );
}

t.test("inputs, a dependency's outputs and a task's own files are accounted for", needs('strace'), async (t) => {
  const repo = shop(t, {
    'web/check.js': `require('lib');
${reading("'../tests/fixtures/tarifs-été.txt'")}
require('node:fs').writeFileSync(${computed('own.tmp')}, '');
${reading(computed('own.tmp'))}`,
  });
  const { status, output } = audit(repo, repo.root);
  t.equal(status, 0, output);
  t.match(output, /^web test: [1-9]\d* input, 2 output, .* 0 unlisted$/m);
  t.match(output, /^tasks: \d+ \(0 failed, 0 more did not start\); reads: \d+; unlisted: 0 /m);
});

t.test('a read that no text names is reported, under the task that made it', needs('strace'), async (t) => {
  const repo = shop(t, {
    // Its tests are traced although its build fails.
    'web/package.json': manifest('web', { scripts: { build: 'node missing.js', test: 'node check.js' } }),
    'web/check.js': reading(computed('../tests/fixtures/tarifs-été.txt')),
    'other/check.js': `require('node:child_process').execFileSync('cat', [${computed('../web/check.js')}]);\n`,
  });
  const { status, output } = audit(repo, repo.root);
  t.equal(status, 1, output);
  t.match(output, /^web build \(failed\): /m);
  t.match(output, /^web test: .* 1 unlisted\n {2}tests\/fixtures\/tarifs-été\.txt \(opened by node\)$/m);
  t.match(output, /^other test: .* 1 unlisted\n {2}web\/check\.js \(opened by cat\)$/m);
  t.match(output, /unlisted: 2 \(distinct files: 2\)$/m);
});

t.test('a wrong call exits 2', async (t) => {
  const repo = makeRepo(t);
  t.match(audit(repo), { status: 2, stderr: /usage: npm run audit/ });
  t.match(audit(repo, repo.root), { status: 2, stderr: /has no bin\/_dispatch\. Run npx create-snuff-bins there/ });
});
