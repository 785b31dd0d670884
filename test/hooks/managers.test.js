import t from 'tap';
import { parse } from 'yaml';
import { puppetRepo, setStep } from '../support/puppets.js';
import { needs } from '../support/toolchain.js';

const INSTALL = ['--yes', '--no-install', '--no-new-tools', '--git-hooks'];
const REMOVE = ['--remove', '--yes'];
const THEIRS = 'touch ../theirs-ran';

const MANAGERS = {
  husky: {
    files: {
      '.husky/pre-commit': `# Ours.\n${THEIRS}\nexit 0\n`,
      '.husky/pre-push': '# Reads the refs.\ncat >../refs\n',
    },
    install: 'husky',
  },
  lefthook: {
    files: {
      'lefthook.yml': `# Ours.\ncolors:   false\n\npre-commit:\n    commands:\n        mine:  # first\n            run: ${THEIRS}\n\n# The end.\n`,
    },
    install: 'lefthook install',
  },
  'pre-commit': {
    files: {
      '.pre-commit-config.yaml': `# Ours.\nrepos:\n-   repo: local  # here\n    hooks:\n    -   {id: mine, name: mine, language: system, entry: ${THEIRS}, pass_filenames: false}\n\nfail_fast: true\n`,
    },
    install: 'pre-commit install -t pre-commit -t pre-merge-commit -t pre-push',
  },
};

function commitUnchecked(repo, files) {
  repo.write(files).git('add', '-A');
  repo.git('-c', 'core.hooksPath=/dev/null', 'commit', '-qm', 'Unchecked');
}

function managedRepo(t, { files, install }) {
  const repo = puppetRepo(t, { a: {} }, { files });
  repo.env.PRE_COMMIT_HOME = `${repo.outside}/pre-commit`;
  // Lefthook runs its commands on a terminal.
  repo.env.NO_COLOR = '1';
  const plan = repo.generate(INSTALL);
  t.match(plan, { status: 0, stdout: new RegExp(`Run (npx )?${install},`) });
  t.equal(repo.run('sh', ['-c', install]).status, 0);
  commitUnchecked(repo, {});
  return repo;
}

for (const [name, manager] of Object.entries(MANAGERS)) {
  t.test(`${name}: commits and merges are checked, until --remove gives the files back`, needs(name), async (t) => {
    const repo = managedRepo(t, manager);
    t.match(repo.generate([...INSTALL, '--check']), { status: 0, stdout: `pre-push, through ${name}` });
    const commit = (text) => repo.write({ 'a/src/main.js': text }).run('git', ['commit', '-am', 'Edit']);
    t.match(commit('BREAK_lint\n'), { status: 1, output: /FAIL {2}a +lint/ });
    t.equal(commit('run(2);\n').status, 0);
    t.ok(repo.has('../theirs-ran'));

    setStep(repo, 'a', 'build', 'test -f src/main.js').commit();
    repo.git('rm', '-q', 'a/src/main.js');
    t.match(repo.run('git', ['commit', '-m', 'Only a deletion']), { status: 1, output: /FAIL {2}a +build/ });
    repo.git('reset', '-q', '--hard');

    repo.git('switch', '-qc', 'side');
    commitUnchecked(repo, { 'a/src/side.js': 'BREAK_test\n' });
    repo.git('switch', '-q', 'main');
    t.match(repo.run('git', ['merge', '--no-ff', '--no-edit', 'side']), { status: 1, output: /FAIL {2}a +test/ });
    repo.git('merge', '--abort');

    t.equal(repo.generate(REMOVE).status, 0);
    for (const [path, text] of Object.entries(manager.files)) t.equal(repo.read(path), text);
    t.notOk(repo.has('.husky/pre-merge-commit'));
    t.equal(commit('BREAK_lint\n').status, 0);
  });

  t.test(`${name}: the pushed branch is checked, and takes its LFS objects`, needs(name, 'git-lfs'), async (t) => {
    const repo = managedRepo(t, manager);
    const remote = repo.addRemote();
    const push = (...args) => repo.run('git', ['push', 'origin', ...args]);
    repo.git('lfs', 'install', '--skip-repo');
    commitUnchecked(repo, { '.gitattributes': '*.bin filter=lfs -text\n', 'a/model.bin': 'weights' });
    t.equal(push('-u', 'main').status, 0);
    t.equal(repo.run('find', [`${remote}/lfs/objects`, '-type', 'f']).stdout.match(/.+/g)?.length, 1);
    if (name === 'husky') t.match(repo.read('../refs'), /^refs\/heads\/main \w+ refs\/heads\/main 0+\n$/);

    repo.git('switch', '-qc', 'side');
    commitUnchecked(repo, { 'a/src/main.js': 'BREAK_test\n' });
    repo.git('switch', '-q', 'main');
    t.match(push('side'), { status: 1, output: /FAIL {2}a +test/ });
  });
}

t.test('other layouts come back as they were', async (t) => {
  for (const files of [
    { 'lefthook.yml': '# Only an example.\n' },
    { '.lefthook.yaml': '\uFEFFpre-push:\r\n  jobs:\r\n    - run: "true"\r\n' },
    { '.pre-commit-config.yaml': 'repos: []\n' },
    { '.husky/pre-push': '#!/bin/sh\r\n. "$(dirname -- "$0")/_/husky.sh"\r\n\r\nnpm test\r\n' },
  ]) {
    const [[path, text]] = Object.entries(files);
    const repo = puppetRepo(t, { a: {} }, { files });
    repo.generate(INSTALL);
    t.match(path.endsWith('ml') ? JSON.stringify(parse(repo.read(path))) : repo.read(path), / hook pre-push/, path);
    repo.generate(REMOVE);
    t.equal(repo.read(path), text);
  }
});

t.test('what cannot be edited is named', async (t) => {
  const toml = puppetRepo(t, { a: {} }, { files: { 'lefthook.toml': '' } });
  t.match(toml.generate(INSTALL).stdout, /pre-commit is run by lefthook.*: bin\/_dispatch hook pre-commit/);

  const edited = '[ -n "$SKIP" ] || bin/_dispatch hook pre-commit';
  const repo = puppetRepo(t, { a: {} }, { files: { '.husky/pre-commit': `${edited}\n` } });
  repo.generate(INSTALL);
  t.match(repo.generate(REMOVE).stdout, `.husky/pre-commit still calls us, and will fail. Take out "${edited}"`);
  t.equal(repo.read('.husky/pre-commit'), `${edited}\n`);

  const broken = puppetRepo(t, { a: {} }).write({ 'lefthook.yml': 'a: [\n' });
  t.match(broken.generate(INSTALL), { status: 2, stderr: /lefthook.yml:\d/ });
});
