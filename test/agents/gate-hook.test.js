import { lstatSync, statSync, symlinkSync } from 'node:fs';
import t from 'tap';
import { journal, pause, puppetRepo, tested } from '../support/puppets.js';
import { makeRepo, SNUFF } from '../support/repo.js';
import { plainRepo } from './support.js';

const SETTINGS = '.claude/settings.json';
const PINNED = 'cd "${CLAUDE_PROJECT_DIR:-.}" && snuff --hook';
const gate = (name, extra) => ({
  name,
  run: `echo ${name} >>"$JOURNAL"; ! grep -r BAD ${name}`,
  paths: [name],
  ...extra,
});
const FILES = {
  'snuff.yaml': { gates: [gate('src', { tags: ['fast'] }), gate('doc')] },
  'src/a.js': 'run(1);\n',
  'doc/a.md': '',
};
const hook = (repo, args = [], payload = {}) =>
  repo.snuff(['--hook', ...args], { input: JSON.stringify(payload), env: { FORCE_COLOR: '1' } });
const handlers = (repo) => JSON.parse(repo.read(SETTINGS).trim()).hooks.Stop.flatMap((group) => group.hooks);

t.test('green is one line, and only gates whose content has not passed run', async (t) => {
  const repo = plainRepo(t, FILES);
  t.match(hook(repo), { status: 0, stdout: /^snuff ✓ 2\/2 gates.*\n$/, stderr: /^$/ });
  t.strictSame(journal(repo).sort(), ['doc', 'src']);
  hook(repo.write({ 'src/a.js': 'run(2);\n', 'doc/a.md': '' }));
  t.strictSame(journal(repo), ['src']);
  t.match(hook(repo.commit()), { status: 0, stdout: /2 skipped/ });
  t.strictSame(journal(repo), []);
});

t.test('red is exit 2 with the matrix, once for each red', async (t) => {
  const repo = plainRepo(t, { ...FILES, 'doc/a.md': 'BAD\n' });
  t.match(hook(repo), { status: 2, stdout: /^$/, stderr: /^✓ src.*✗ doc.*doc\/a.md:BAD.*Reproduce: snuff doc\n$/s });
  journal(repo);
  const again = hook(repo, [], { stop_hook_active: true });
  t.match(
    [again.status, JSON.parse(again.stdout), journal(repo)],
    [0, { systemMessage: /^snuff: still red \(doc\)/ }, ['doc']],
  );
  t.equal(hook(repo, ['--tag', 'fast']).status, 0);
  t.equal(hook(repo).status, 0, "another hook's green does not clear this one's memory");
  t.equal(hook(repo.write({ 'doc/a.md': 'BAD too\n' }), [], { stop_hook_active: true }).status, 2);
  t.equal(hook(repo.write({ 'doc/a.md': '' })).status, 0);
  t.notOk(repo.has('.snuff/last-block.json'));
});

t.test('commentOnly measures from the last pass', async (t) => {
  const repo = plainRepo(t, { ...FILES, 'snuff.yaml': { gates: [gate('src', { commentOnly: true })] } });
  hook(repo);
  journal(repo);
  t.equal(hook(repo.write({ 'src/a.js': '// Why\nrun(1);\n' })).status, 0);
  t.strictSame(journal(repo), []);
  t.equal(hook(repo.write({ 'src/a.js': 'BAD();\n' }).commit().write({ 'src/a.js': '// Why\nBAD();\n' })).status, 2);
});

t.test('apps count as gates', async (t) => {
  const repo = puppetRepo(t);
  t.match(repo.run('bin/snuff', ['init', '--claude']), { status: 0 });
  repo.write({ 'b/src/main.js': 'BREAK_lint' });
  t.match(repo.run('sh', ['-c', handlers(repo)[0].command]), { status: 2, stderr: /Reproduce: bin\/snuff b/ });
  t.strictSame(tested(repo), ['a']);
});

t.test('no manifest never blocks, and a broken one or a wrong flag blocks once', async (t) => {
  const repo = makeRepo(t);
  t.match(hook(repo), { status: 0, stdout: /^$/, stderr: /^snuff: no snuff.yaml.*\n$/ });
  t.match(hook(repo, ['--require']), { status: 1, stderr: /--require does not go with --hook/ });
  t.match(
    [hook(repo.write({ 'snuff.yaml': 'gatez: []' }), []), hook(repo)],
    [{ status: 2, stderr: /gatez/ }, { status: 0 }],
  );
  t.match([hook(repo.write(FILES), ['--tga']), hook(repo, ['--tga'])], [{ status: 2, stderr: /--tga/ }, { status: 0 }]);
});

t.test('the command that init writes checks where the agent works', async (t) => {
  const repo = plainRepo(t, { ...FILES, 'src/snuff.yaml': { gates: [{ name: 'inner', run: 'true' }] } });
  repo.write({ '../tools/snuff': `#!/bin/sh\nexec "${process.execPath}" "${SNUFF}" "$@"\n` });
  repo.env.PATH = `${repo.outside}/tools:${process.env.PATH}`;
  t.notMatch(repo.snuff(['init', '--claude']).stdout, 'PATH');
  t.strictSame(handlers(repo), [{ type: 'command', command: PINNED, timeout: 600 }]);
  const fire = (cwd) =>
    repo.run('sh', ['-c', PINNED], {
      cwd,
      input: JSON.stringify({ cwd, session_id: cwd }),
      env: { CLAUDE_PROJECT_DIR: repo.root },
    });
  const worktree = repo.worktree('other').write({ 'doc/a.md': 'BAD' });
  t.strictSame([fire(worktree.path('src')).status, fire(repo.path('src')).status], [2, 0]);
  t.equal(fire(repo.write({ 'doc/a.md': 'BAD' }).outside).status, 2, 'a folder with no manifest does not get it off');
});

t.test('init --claude merges, and is idempotent', async (t) => {
  const theirs = { type: 'command', command: 'say done' };
  const settings = JSON.stringify({ model: 'é', hooks: { Stop: [{ hooks: [theirs] }] } }, null, '\t');
  const repo = makeRepo(t, { [SETTINGS]: `\uFEFF${settings.replaceAll('\n', '\r\n')}`, 'AGENTS.md': '# Café' });
  symlinkSync('AGENTS.md', repo.path('CLAUDE.md'));
  repo.run('chmod', ['600', SETTINGS]);
  t.equal(repo.snuff(['init', '--claude', '--hook-timeout', '900']).status, 0);
  t.strictSame(handlers(repo), [theirs, { type: 'command', command: PINNED, timeout: 900 }]);
  const written = [repo.read(SETTINGS), repo.read('AGENTS.md')];
  t.match(written, [/^\uFEFF\{\r\n\t"model": "é"/, /^# Café\n\n## Definition of done\n\n- Run `snuff`.*\n$/]);
  t.strictSame(
    [lstatSync(repo.path('CLAUDE.md')).isSymbolicLink(), statSync(repo.path(SETTINGS)).mode & 0o777],
    [true, 0o600],
  );
  repo.snuff(['init', '--claude', '--hook-timeout', '5']);
  t.strictSame([repo.read(SETTINGS), repo.read('AGENTS.md')], written);
});

t.test('an older hook is pinned and keeps its flags, and its timeout is kept to', async (t) => {
  const old = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'snuff --hook --tag fast' }] }] } };
  const gates = [{ name: 'slow', run: pause('slow'), tags: ['fast'] }];
  const repo = plainRepo(t, { [SETTINGS]: old, 'AGENTS.md': '', 'snuff.yaml': { gates } });
  repo.snuff(['init', '--claude', '--hook-timeout', '3']);
  t.strictSame(handlers(repo), [{ type: 'command', command: `${PINNED} --tag fast`, timeout: 3 }]);
  t.match(repo.read('CLAUDE.md'), /^@AGENTS.md\n\n## Definition of done/);
  t.match(hook(repo), { status: 2, stderr: /timeout of 3s/ });
});

t.test('init writes nothing when the settings or the call are wrong', async (t) => {
  const repo = makeRepo(t, { [SETTINGS]: '{ "model": ' });
  for (const [args, stderr] of [
    [['--claude'], /settings.json:1 is not valid JSON/],
    [['--claude', '--hook-timeout', '0'], /--hook-timeout is "0"/],
    [['--hook-timeout', '9'], /goes with --claude/],
  ]) {
    t.match(repo.snuff(['init', ...args]), { status: 1, stderr });
  }
  t.strictSame([repo.read(SETTINGS), repo.git('status', '--porcelain', '-uall')], ['{ "model": ', `?? ${SETTINGS}`]);
});
