// The files that we write must not turn the repo's own checks red.
import t from 'tap';
import { INSTALLS } from '../stacks/javascript/support.js';
import { matrix } from '../support/repo.js';
import { needs } from '../support/toolchain.js';
import { ci, committedRepo } from './support.js';

const GENERATE = ['--yes', '--no-new-tools', '--github-actions'];

t.test('spell checkers and yamllint pass them', needs('codespell', 'typos', 'yamllint'), async (t) => {
  const repo = committedRepo(t, {
    '.yamllint': 'extends: default\nrules:\n  truthy: disable\n  document-start: disable\n',
    '.pre-commit-config.yaml':
      'repos:\n  - repo: local\n    hooks:\n      - {id: t, name: t, entry: typos, language: system}\n',
    ...ci({ check: ['codespell', 'typos', 'yamllint --strict .'] }),
  });
  const before = repo.git('ls-files');
  t.equal(repo.generate(GENERATE).status, 0);
  const result = repo.run('bin/ci');
  t.match(matrix(result), { codespell: 'PASS', typos: 'PASS', 'typos-2': 'PASS', yamllint: 'PASS' }, result.output);
  t.equal(repo.run('typos', ['bin/_runtime/engine']).status, 0, 'also when a hook names the file');
  t.equal(repo.generate(['--check']).status, 0);
  t.equal(repo.write({ 'notes.md': 'The sum is recieved.\n' }).run('bin/ci').status, 1, 'and still check the rest');
  repo.generate(['--remove', '--yes']);
  t.equal(repo.git('ls-files', '--cached', '--others', '--exclude-standard', ':!notes.md', ':!app/*lock*'), before);
});

t.test("the manifest has the repo's quotes, and check-manifest is told to pass our files by", async (t) => {
  const repo = committedRepo(t, {
    'settings.yaml': "a: '*'\n",
    ...ci({ check: ['npx prettier --check .', 'check-manifest', 'shellcheck a.sh'] }),
  });
  repo.generate(GENERATE);
  t.match(repo.read('snuff.yaml'), /- '\*\*'/);
  t.match(repo.read('MANIFEST.in'), /^exclude app\/bin\/ci$.*^prune bin\/_runtime$.*^exclude snuff\.yaml$/ms);
  repo.write(ci({ check: ['shellcheck b.sh'] })).generate(GENERATE);
  t.match(repo.read('snuff.yaml'), /run: shellcheck b\.sh\n +paths:\n +- '\*\*'/);
});

t.test('Prettier passes them, whatever its style', INSTALLS, async (t) => {
  const repo = committedRepo(t, {
    '.gitignore': 'node_modules/\n',
    '.prettierrc': 'tabWidth: 4\nsingleQuote: true\n',
    'package.json': { devDependencies: { prettier: '3' } },
    ...ci({ check: ['npx prettier --check .', 'shellcheck a.sh'] }),
  });
  repo.generate(GENERATE);
  t.equal(repo.run('npm', ['install']).status, 0);
  t.match(repo.run('npx', ['prettier', '--check', 'snuff.yaml', '.github/workflows/snuff.yml', 'bin']), { status: 0 });
});
