import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { GENERATOR, makeRepo, matrix, PROJECT } from '../support/repo.js';
import { otherVersion } from '../support/toolchain.js';

const RECEIPT = 'apps/checkout/src/receipt.js';
const [, OLDEST_GIT] = /git (\d+\.\d+)\+/.exec(readFileSync(join(PROJECT, 'README.md'), 'utf8'));

/** Each folder, the program in it, and how its version starts. */
const VERSIONS = [
  ...[20, 22, 24, 26].map((major) => [`node-${major}`, 'node', `v${major}.`]),
  ['npm-newest', 'npm', /^(1[2-9]|[2-9]\d)\./],
  [`git-${OLDEST_GIT}`, 'git', `version ${OLDEST_GIT}.`],
  ['git-2.30', 'git', 'version 2.30.'],
  ['git-newest', 'git', /version (2\.[5-9]\d|3)\./],
];

function shop(t, PATH) {
  const repo = makeRepo(t);
  repo.env.PATH = PATH;
  cpSync(join(PROJECT, 'examples/shop'), repo.root, { recursive: true });
  return repo.commit();
}

const generate = (repo) => repo.run('node', [GENERATOR, '--yes', '--no-new-tools', '--git-hooks']);

for (const [name, program, version] of VERSIONS) {
  const { PATH, options } = otherVersion(name, program);
  t.test(`generate, pass, skip, fail, commit and push on ${name}`, options, async (t) => {
    const repo = shop(t, PATH);
    const expect = (status, row, command, ...args) => {
      const { output, ...result } = repo.run(command, args);
      const found = { status: result.status, row: matrix({ stdout: output })['apps/checkout'] };
      t.strictSame(found, { status, row }, `${command} ${args.join(' ')}`, { output });
    };
    t.match(repo.run(program, ['--version']).stdout, version);
    repo.addRemote();
    t.equal(generate(repo).status, 0);
    expect(0, 'PASS', 'bin/ci');
    repo.git('add', '-A');
    expect(0, 'SKIP unchanged', 'git', 'commit', '-m', 'Adopt');
    expect(0, 'SKIP unchanged', 'bin/ci', '--since', 'HEAD~');

    const good = repo.read(RECEIPT);
    repo.write({ [RECEIPT]: good.replace('cents * count', 'cents + count') });
    expect(1, 'FAIL test', 'bin/changed');
    expect(1, 'FAIL test', 'git', 'commit', '-am', 'Break');
    repo.write({ [RECEIPT]: good.replace('cents * count', 'cents - count') }).git('add', RECEIPT);
    repo.write({ [RECEIPT]: good });
    // Only the scratch checkout can see this one.
    expect(1, 'FAIL test', 'git', 'commit', '-m', 'Break in part');
    repo.write({ [RECEIPT]: good.replace('cents * count', 'count * cents') });
    expect(0, 'PASS', 'git', 'commit', '-am', 'Reorder');
    expect(0, 'SKIP unchanged', 'git', 'push', 'origin', 'main');
    for (const verb of ['push', 'pull']) t.match(repo.run('bin/snuff', ['share', verb]), { status: 0, stderr: /^$/ });
    t.equal(repo.git('status', '--porcelain'), '');
  });
}

const tooOld = otherVersion('git-2.24', 'git');
t.test('an older git is told the minimum', tooOld.options, async (t) => {
  t.match(generate(shop(t, tooOld.PATH)), { status: 2, stderr: `needs git ${OLDEST_GIT} or newer` });
});
