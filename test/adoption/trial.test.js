// --try, on an app whose tools are shellcheck and Node's own test runner.
import t from 'tap';
import { parse } from 'yaml';
import { AT_A_TERMINAL, converse } from '../support/terminal.js';
import { needs } from '../support/toolchain.js';
import { ci, committedRepo } from './support.js';

const SHELLCHECK = needs('shellcheck');
const TRY = ['--yes', '--try', '--no-new-tools'];
const testOf = (body) => `import { test } from 'node:test';\ntest('one', () => { ${body} });\n`;

function repoWith(t, { test = '', script = 'echo "$1"' }) {
  return committedRepo(t, {
    'app/package.json': { name: 'app', type: 'module', scripts: { test: 'node --test' } },
    'app/index.test.js': testOf(test),
    'run.sh': `#!/bin/sh\n${script}\n`,
    ...ci({ check: ['shellcheck run.sh', 'cd app && npm test'] }),
  });
}

t.test('green checks pass, and --try also works with nothing to write', SHELLCHECK, async (t) => {
  const repo = repoWith(t, {});
  t.match(repo.generate(TRY), { status: 0, stdout: /PASS +app.*The checks pass\. Commit the new files\./s });
  t.match(JSON.parse(repo.generate([...TRY, '--json']).stdout), { ok: true, changes: false, trial: { ok: true } });
  t.match(repo.generate(['--try', '--dry-run']), { status: 2, stderr: /does not go with/ });
});

t.test("a red check is compared with the repo's own command, and nothing is loosened", SHELLCHECK, async (t) => {
  const repo = repoWith(t, { test: 'throw new Error("old");', script: 'echo $1' });
  const { status, stdout } = repo.generate(TRY);
  t.equal(status, 1);
  t.match(stdout, /The test step of app is red, and so is the repo's own command here: cd app && npm run test\n/);
  t.match(stdout, /give the app app "allowFail: \[test\]"/);
  t.match(stdout, /shellcheck is red, and so is .*shellcheck run\.sh\n.*the gate shellcheck "allowFail: true"/);
  t.notMatch(repo.read('snuff.yaml'), /^ +allowFail/m);
});

t.test("a step that is red where the repo's command passes is named as ours", SHELLCHECK, async (t) => {
  const repo = repoWith(t, {});
  repo.generate(['--yes', '--no-new-tools']);
  repo.write({ 'app/bin/test': '#!/bin/sh\nexit 1\n' });
  t.match(repo.generate(TRY), { status: 1, stdout: /the repo's own command passes: .*\n {2}Edit app\/bin\/test/ });
  t.match(JSON.parse(repo.generate([...TRY, '--json']).stdout).trial.red, [
    { check: 'app', step: 'test', ownIsRed: false },
  ]);
});

t.test(
  'on a terminal it offers the run, and to make red checks advisory',
  { ...AT_A_TERMINAL, ...SHELLCHECK },
  async (t) => {
    const repo = repoWith(t, { test: 'throw new Error("old");', script: 'echo $1' });
    const turns = [
      [/Go ahead\?.*No/s, '\r'],
      [/Run the checks once now/, 'y'],
      [/is red.*Make it advisory/s, 'y'],
      [/is red.*Make it advisory/s, 'y'],
    ];
    t.match(await converse(repo, ['--no-new-tools'], turns), { status: 0, stdout: /WARN.*The checks pass/s });
    t.match(parse(repo.read('snuff.yaml')), { apps: { app: { allowFail: ['test'] } }, gates: [{ allowFail: true }] });
    t.equal(repo.generate(['--check']).status, 0);
  },
);
