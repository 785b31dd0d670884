import { lstatSync, symlinkSync } from 'node:fs';
import t from 'tap';
import { makeRepo } from '../support/repo.js';
import { AT_A_TERMINAL, converse } from '../support/terminal.js';
import { GENERATE } from './support.js';

const ALL = ['--agent', 'claude,codex, cursor', '--agent', 'gemini,copilot,opencode'];
const appRepo = (t, files) =>
  makeRepo(t, { 'web/package.json': { name: 'web' }, 'web/main.js': 'run();\n', ...files }).commit();
const wire = (repo, ...args) => repo.generate([...GENERATE, ...args]);
const status = (repo) => repo.git('status', '--porcelain', '-uall');

t.test('wiring names the trust steps, is idempotent, and is undone whole', async (t) => {
  const repo = appRepo(t);
  t.match(wire(repo, ...ALL), {
    status: 0,
    stdout: /Claude Code .*trusted.*Codex .*\/hooks.*Cursor .*Gemini .*Copilot /s,
  });
  for (const path of ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md']) {
    t.match(
      repo.read(path),
      /^## Definition of done\n\n- .*`bin\/changed`.*\n- .*`bin\/ci`.*\n- .*`bin\/dependencies`.*\n- Never loosen.*\n- .*--no-verify.*policy.*\n$/,
    );
  }
  for (const path of ['.cursor/hooks.json', '.github/hooks/snuff.json'])
    t.equal(JSON.parse(repo.read(path)).version, 1);
  t.notMatch(repo.read('.claude/settings.json'), 'hook edit');
  t.match(wire(repo, ...ALL, '--check'), { status: 0, stdout: /Nothing to change/ });
  t.equal(wire(repo, ...ALL, '--after-edit', '--check').status, 1);
  wire(repo, ...ALL, '--after-edit');
  t.equal(repo.generate(['--yes', '--remove']).status, 0);
  t.strictSame([status(repo), repo.has('.claude')], ['', false]);
});

t.test("the user's settings and notes come back byte for byte", async (t) => {
  const theirs = { type: 'command', command: 'say done' };
  const files = {
    '.claude/settings.json': {
      permissions: { allow: ['Bash(ls)'] },
      hooks: { Stop: [{ hooks: [theirs] }] },
      model: 'x',
    },
    '.codex/hooks.json': '\uFEFF{\r\n\t"hooks": {\r\n\t\t"SessionStart": []\r\n\t}\r\n}\r\n',
    '.gemini/settings.json':
      '// Ours\n{\n  "context": { "fileName": ["RULES.md"] }, /* x, y */\n  "theme": "dark" // Easier\n}\n',
    'CLAUDE.md': '# Shop\r\n\r\n## Definition of done\r\n\r\n```sh\r\n# all\r\n```\r\n- Reviewed\r\n\r\n## Style\r\n',
    'AGENTS.md': '# Shop é\n',
    'RULES.md': '## Definition of done\n\nBe kind.\n',
  };
  const repo = appRepo(t, files);
  t.equal(wire(repo, ...ALL, '--after-edit').status, 0);
  t.match(JSON.parse(repo.read('.claude/settings.json')), {
    model: 'x',
    hooks: { Stop: [{ hooks: [theirs] }, { hooks: [{ command: /hook stop/ }] }] },
  });
  t.match(repo.read('.gemini/settings.json'), /Ours.*x, y.*Easier/s);
  t.match(repo.read('CLAUDE.md'), /- Reviewed\r\n(- .*-->\r\n){5}\r\n## Style/);
  t.strictSame([repo.read('RULES.md').includes('bin/ci'), repo.has('GEMINI.md')], [true, false]);
  repo.generate(['--yes', '--remove']);
  t.equal(repo.git('diff') + status(repo), '');
});

t.test('settings that cannot be merged are left alone, with everything else', async (t) => {
  const repo = appRepo(t);
  for (const [text, stderr] of [
    ['{\n"a": 1,\n}', /settings.json:3 is not valid JSON/],
    ['[]', /hooks.Stop/],
    ['null', /hooks.Stop/],
    ['{"hooks":{"Stop":{}}}', /hooks.Stop/],
    ['{"hooks":{},"hooks":{}}', /twice/],
    ['{\0}\0', /UTF-8/],
  ]) {
    t.match(wire(repo.write({ '.claude/settings.json': text }), ...ALL), { status: 2, stderr });
    t.strictSame([repo.read('.claude/settings.json'), status(repo)], [text, '?? .claude/settings.json']);
  }
  t.match(wire(repo, '--agent', 'codx'), { status: 2, stderr: /Did you mean "codex"/ });
  t.match(wire(repo, '--after-edit'), { status: 2, stderr: /--agent/ });
  t.equal(wire(repo.write({ '.claude/settings.json': ' \n' }), ...ALL).status, 0, 'an empty file has no settings');
});

t.test('AGENTS.md stays in sight of Claude, and links stay links', async (t) => {
  const repo = appRepo(t, { 'AGENTS.md': '# Shop\n' });
  wire(repo, ...ALL);
  t.match(repo.read('CLAUDE.md'), /^@AGENTS.md\n/);
  t.equal(wire(repo, ...ALL, '--check').status, 0);
  repo.generate(['--yes', '--remove']);
  t.equal(status(repo), '');
  symlinkSync('AGENTS.md', repo.path('CLAUDE.md'));
  wire(repo, ...ALL);
  t.strictSame(
    [lstatSync(repo.path('CLAUDE.md')).isSymbolicLink(), repo.read('AGENTS.md').match(/bin\/ci/g).length],
    [true, 1],
  );
  repo.remove('.claude');
  symlinkSync(repo.outside, repo.path('.claude'));
  t.match(wire(repo, ...ALL), { status: 2, stderr: /\.claude is a link to nothing in this repo/ });
});

t.test('an edited hook is kept, and one agent can be taken out alone', async (t) => {
  const repo = appRepo(t);
  wire(repo, ...ALL);
  const edited = repo.read('.claude/settings.json').replaceAll('--agent claude', '--config mine.toml');
  t.equal(wire(repo.write({ '.claude/settings.json': edited }), ...ALL, '--check').status, 0);
  repo.generate(['--yes', '--remove', '--agent', 'codex,gemini']);
  t.strictSame(
    ['.codex', 'GEMINI.md', 'AGENTS.md', '.cursor', 'bin/ci'].map((path) => repo.has(path)),
    [false, false, true, true, true],
  );
  t.match(repo.generate(['--yes', '--remove']).stdout, 'keeps an edited hook');
  t.equal(repo.read('.claude/settings.json'), edited);
});

t.test('a repo that has only the stop hook gains the others, and the rules', async (t) => {
  const repo = appRepo(t);
  wire(repo, '--agent', 'claude');
  const [settings, note] = [repo.read('.claude/settings.json'), repo.read('CLAUDE.md')];
  repo.write({
    '.claude/settings.json': { hooks: { Stop: JSON.parse(settings).hooks.Stop } },
    'CLAUDE.md': note.replace(/- Never .*\n/g, ''),
  });
  t.equal(wire(repo, '--check').status, 1);
  wire(repo);
  t.strictSame([JSON.parse(repo.read('.claude/settings.json')), repo.read('CLAUDE.md')], [JSON.parse(settings), note]);
});

t.test("the repo's own scripts and ignored settings are respected", async (t) => {
  const repo = appRepo(t, { 'bin/ci': '#!/bin/sh\n', '.gitignore': '.claude/\n' });
  t.match(wire(repo, '--agent', 'claude').stdout, 'git ignores .claude/settings.json');
  t.match(repo.read('CLAUDE.md'), '`bin/_dispatch ci`');
  t.match(wire(repo.write({ 'bin/snuff': '#!/bin/sh\n' }), ...ALL), { status: 2, stderr: /bin\/snuff is not ours/ });
});

t.test('the prompt offers the harnesses that the repo uses', AT_A_TERMINAL, async (t) => {
  const repo = appRepo(t, { 'GEMINI.md': '# Shop\n' });
  const turns = [
    [/Go ahead\?.*stop hook.*No/s, '\x1b[A\x1b[A\r'],
    [/Which agents.*Copilot/s, '\r'],
    [/after each edit/, 'y'],
    [/Files.*Go ahead\?.*No/s, '\r'],
    [/Run the checks once now/, 'n'],
  ];
  t.equal((await converse(repo, ['--no-install', '--no-new-tools'], turns)).status, 0);
  t.strictSame([/hook stop.*hook edit/s.test(repo.read('.gemini/settings.json')), repo.has('.claude')], [true, false]);
});
