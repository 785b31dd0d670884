import t from 'tap';
import { puppetRepo } from '../support/puppets.js';
import { needs } from '../support/toolchain.js';

const install = (repo) => repo.generate(['--yes', '--no-install', '--no-new-tools', '--git-hooks']);
const push = (repo) => repo.run('git', ['push', 'origin', 'main']);
const SHORT_LINE = 'bin/_dispatch hook pre-push "$@" || exit\n';

function commitUnchecked(repo, files) {
  repo.write(files).git('add', '-A');
  repo.git('commit', '-qnm', 'Unchecked');
}

function trackWithLfs(repo) {
  repo.git('lfs', 'install', '--skip-repo');
  repo.git('lfs', 'track', '*.bin');
}

const objectsOn = (repo, remote) => repo.run('find', [`${remote}/lfs/objects`, '-type', 'f']).stdout.match(/.+/g) ?? [];

const SET_UPS = {
  'our hooks, then LFS': (repo) => {
    install(repo);
    trackWithLfs(repo);
  },
  'LFS, then our hooks': (repo) => {
    trackWithLfs(repo);
    install(repo);
  },
  'our line above that of LFS': (repo) => {
    trackWithLfs(repo);
    repo.write({ '.git/hooks/pre-push': repo.read('.git/hooks/pre-push').replace('\n', `\n${SHORT_LINE}`) });
  },
  'our line below that of LFS': (repo) => {
    trackWithLfs(repo);
    repo.write({ '.git/hooks/pre-push': repo.read('.git/hooks/pre-push') + SHORT_LINE });
  },
};

for (const [name, setUp] of Object.entries(SET_UPS)) {
  t.test(`${name}: a push is checked, and takes its LFS objects`, needs('git-lfs'), async (t) => {
    const repo = puppetRepo(t, { a: {} });
    const remote = repo.addRemote();
    setUp(repo);
    commitUnchecked(repo, { 'a/model.bin': 'weights', 'a/src/main.js': 'BREAK_test\n' });
    t.match(push(repo), { status: 1, output: /FAIL {2}a +test/ });
    commitUnchecked(repo, { 'a/src/main.js': 'run(2);\n' });
    t.equal(push(repo).status, 0);
    t.equal(objectsOn(repo, remote).length, 1);
  });
}

t.test('LFS objects are pushed from a branch without the scripts, and after --remove', needs('git-lfs'), async (t) => {
  const repo = puppetRepo(t, { a: {} });
  const remote = repo.addRemote();
  SET_UPS['LFS, then our hooks'](repo);
  repo.remove('bin/_runtime');
  commitUnchecked(repo, { 'one.bin': 'one' });
  t.equal(push(repo).status, 0);
  t.equal(objectsOn(repo, remote).length, 1);
  t.equal(repo.generate(['--remove', '--yes']).status, 0);
  t.match(repo.read('.git/hooks/pre-push'), 'git lfs pre-push');
  t.notMatch(repo.read('.git/hooks/pre-push'), 'hook pre-push');
});

t.test('the line that we print leaves the refs on stdin for the rest of the hook', async (t) => {
  const theirs = 'cat >"$OUTSIDE/refs"\n';
  const repo = puppetRepo(t, { a: {} }).write({ '.git/hooks/pre-push': `#!/bin/sh\n${theirs}` });
  repo.addRemote();
  const [, line] = /conflict .*pre-push.*its top, or use --force: (.*)/.exec(install(repo).stdout);
  repo.write({ '.git/hooks/pre-push': `#!/bin/sh\n${line}\n${theirs}` });
  commitUnchecked(repo, { 'a/src/main.js': 'BREAK_test\n' });
  t.match(push(repo), { status: 1, output: /FAIL {2}a +test/ });
  commitUnchecked(repo, { 'a/src/main.js': 'run(2);\n' });
  t.equal(push(repo).status, 0);
  t.match(repo.read(`${repo.outside}/refs`), /^refs\/heads\/main \w+ refs\/heads\/main 0+\n$/);
});
