import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { makeRepo, matrix, PROJECT } from '../support/repo.js';
import { otherVersion } from '../support/toolchain.js';

const GENERATE = ['--yes', '--no-new-tools'];
const QUIET = ['--no-audit', '--no-fund', '--prefer-offline'];

function succeed(repo, program, args, options) {
  const { status, stdout, output } = repo.run(program, args, options);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited ${status}\n${output}`);
  return stdout;
}

/** A repo that holds our sources as they are now. Packing builds, which must not disturb the other tests. */
function copyOfProject(t) {
  const copy = makeRepo(t);
  const paths = succeed(copy, 'git', [
    '-C',
    PROJECT,
    '-c',
    'safe.directory=*',
    'ls-files',
    '-zco',
    '--exclude-standard',
  ]);
  for (const path of paths.split('\0').filter((it) => it && existsSync(join(PROJECT, it)))) {
    cpSync(join(PROJECT, path), copy.path(path), { verbatimSymlinks: true });
  }
  return copy.commit();
}

function shop(t) {
  const repo = makeRepo(t);
  cpSync(join(PROJECT, 'examples/shop'), repo.root, { recursive: true });
  return repo.commit();
}

/** npx keeps each package that it has run, and no later run has this one's URL. */
function removeFromNpx(repo, url) {
  const folder = join(succeed(repo, 'npm', ['config', 'get', 'cache']).trim(), '_npx');
  for (const entry of readdirSync(folder)) {
    const manifest = join(folder, entry, 'package.json');
    if (existsSync(manifest) && readFileSync(manifest, 'utf8').includes(url))
      rmSync(join(folder, entry), { recursive: true });
  }
}

function assertCloneWorks(t, repo) {
  const result = repo.commit().clone('clone').run('bin/ci');
  t.equal(result.status, 0, 'bin/ci passes in a fresh clone', { output: result.output });
  t.match(matrix(result), { 'apps/blog': 'PASS', 'apps/checkout': 'PASS', 'packages/money': 'PASS' });
}

t.test('from npm pack', async (t) => {
  const [project, repo] = [copyOfProject(t), shop(t)];
  symlinkSync(join(PROJECT, 'node_modules'), project.path('node_modules'));
  const packed = succeed(project, 'npm', ['pack', '--silent', '--pack-destination', repo.outside]).trim();
  const prefix = join(repo.outside, 'tools');
  mkdirSync(prefix);
  succeed(repo, 'npm', ['install', '--prefix', prefix, ...QUIET, join(repo.outside, packed)]);

  succeed(repo, join(prefix, 'node_modules/.bin/create-snuff-bins'), GENERATE);
  t.match(succeed(repo, join(prefix, 'node_modules/.bin/snuff'), ['dispatch', 'ci', '--help']), /--force/);
  t.match(repo.read('bin/_runtime/NOTICES'), /^yaml \(ISC\)/m, "the runtime carries its libraries' notices");
  repo.remove(prefix);
  assertCloneWorks(t, repo);
});

const [, README_FLAGS] = /^npx (.*) git\+file:/m.exec(readFileSync(join(PROJECT, 'README.md'), 'utf8'));

for (const [name, { PATH, options }] of Object.entries({
  'this npm': { PATH: process.env.PATH, options: {} },
  'the newest npm': otherVersion('npm-newest', 'npx'),
})) {
  t.test(`the README's npx command, with ${name}`, options, async (t) => {
    const [project, repo] = [copyOfProject(t), shop(t)];
    // npm builds the clone twice, and the packed package above is minified in full.
    Object.assign(repo.env, { PATH, SKIP_TERSER: '1' });
    succeed(repo, 'npx', ['--yes', ...QUIET, ...README_FLAGS.split(' '), `git+file://${project.root}`, ...GENERATE]);
    removeFromNpx(repo, project.root);
    assertCloneWorks(t, repo);
  });
}
