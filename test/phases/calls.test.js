import t from 'tap';
import { greenRepo, puppetRepo, setStep } from '../support/puppets.js';
import { matrix } from '../support/repo.js';
import { AT_A_TERMINAL, inTerminal } from '../support/terminal.js';
import { needs } from '../support/toolchain.js';

const ESCAPE = '\x1b[';

t.test('a wrong call or config gets one line and exit 2', async (t) => {
  const repo = puppetRepo(t, { web: {} });
  const refuses = (result, message) =>
    t.match(result, { status: 2, stdout: /^$/, stderr: new RegExp(`^${message}.*\n$`) }, message);
  refuses(repo.run('bin/ci', ['--forse']), "unknown flag '--forse'. See bin/ci --help");
  refuses(repo.run('bin/ci', ['-j', 'many']), '-j is "many"');
  refuses(repo.run('bin/ci', ['wbe']), 'no app is named "wbe". Did you mean "web"');
  refuses(repo.run('bin/ci', ['--since', 'nowhere']), '--since: no commit is named "nowhere"');
  refuses(repo.run('bin/_dispatch', ['tset']), 'unknown phase "tset". Did you mean "test"');
  refuses(repo.run('bin/ci', [], { env: { PATH: '/nowhere' } }), 'node is not on PATH');
  refuses(
    repo.write({ 'web/package.json': '{\n"name": "web",\n}\n' }).run('bin/ci'),
    'web/package.json:3: not valid JSON',
  );
  refuses(
    repo.write({ 'snuff.yaml': 'apps:\n  web:\n    stack: javascript\n    timout: 5\n' }).run('bin/ci'),
    'snuff.yaml:4:5: unknown key "timout". Did you mean "timeout"',
  );
  refuses(repo.write({ 'snuff.yaml': 'apps:\n  web: [\n' }).run('bin/ci'), 'snuff.yaml:\\d');
  refuses(
    repo.write({ 'snuff.yaml': 'apps:\n  gone:\n    stack: javascript\n' }).run('bin/ci'),
    'gone: git sees no files',
  );
  refuses(repo.write({ 'snuff.yaml': '' }).run('bin/ci'), 'snuff.yaml lists no apps');
});

t.test('every phase has help with an example', async (t) => {
  const repo = puppetRepo(t, { a: {} });
  for (const script of ['ci', 'changed', 'format', 'lint', 'build', 'test', 'dependencies', '_dispatch']) {
    t.match(repo.run(`bin/${script}`, ['--help']), { status: 0, stdout: /^Usage: [\s\S]*\nExample: / });
  }
});

t.test('a pipe gets plain lines, and FORCE_COLOR wins over NO_COLOR', async (t) => {
  const repo = puppetRepo(t, { a: {} });
  setStep(repo, 'a', 'test', 'echo "snuff: no tests"');
  const plain = repo.run('bin/ci');
  t.match(plain, { stdout: /^PASS {2}a +[\d.]+s no tests$/m, stderr: 'a: [1/4] format\na: [2/4] lint\n' });
  t.notMatch(plain.output, ESCAPE);
  t.match(repo.run('bin/ci', [], { env: { FORCE_COLOR: '1', NO_COLOR: '1' } }).stdout, ESCAPE);
  t.equal(repo.run('bin/ci', ['--force', '--quiet']).output, '');
});

t.test('only a terminal folds a long run of skipped rows', AT_A_TERMINAL, async (t) => {
  const repo = puppetRepo(t, { a: {}, b: {}, c: {}, d: {}, e: {}, f: {} });
  const onTerminal = (command) => repo.run(...inTerminal(command), { env: { NO_COLOR: '1' } });
  const ids = (result) => Object.keys(matrix(result));
  repo.run('bin/ci');
  t.strictSame(ids(repo.run('bin/ci')), ['a', 'b', 'c', 'd', 'e', 'f'], 'and no row says that there is no repo check');
  t.strictSame(ids(onTerminal('bin/ci')), ['a and 5 more']);
  t.strictSame(ids(onTerminal('bin/ci --verbose')), ['a', 'b', 'c', 'd', 'e', 'f']);
});

t.test('a terminal gets live lines and colour, unless NO_COLOR is set', AT_A_TERMINAL, async (t) => {
  const repo = puppetRepo(t, { a: {} });
  const onTerminal = (command, env) => repo.run(...inTerminal(command), { env: { TERM: 'xterm', ...env } }).stdout;
  const own = onTerminal('a/bin/ci');
  t.match(own, /bin\/ci: \[1\/4\] format [/\\|-]/);
  t.match(own, `bin/ci: [4/4] test ${ESCAPE}32m✓`);
  const root = onTerminal('bin/ci --force', { NO_COLOR: '1' });
  t.match(root, /a: \[3\/4\] build [/\\|-]/);
  t.match(root, `${ESCAPE}J`);
  t.notMatch(root, `${ESCAPE}32m`);
});

t.test('answering "unchanged" needs neither the engine nor a parser', async (t) => {
  const repo = greenRepo(t);
  repo.write({ 'a/src/main.js': 'run(2);\n' }).run('bin/ci');
  repo.git('update-index', '--assume-unchanged', 'bin/_runtime/engine', 'bin/_runtime/parsers');
  repo.write({ 'bin/_runtime/engine': 'throw 1', 'bin/_runtime/parsers': 'throw 1' });
  t.match(repo.run('bin/ci'), { status: 0, stdout: /SKIP {2}a +unchanged/ });
});

t.test(
  'the scripts work under "type": "module", from a path with spaces, and in any POSIX shell',
  needs('dash', 'busybox'),
  async (t) => {
    const repo = puppetRepo(t, { a: {} }, { files: { 'package.json': { type: 'module', workspaces: ['a'] } } }).clone(
      "a b's $clone",
    );
    for (const shell of [['dash'], ['bash'], ['busybox', 'sh']]) {
      t.match(repo.run(shell[0], [...shell.slice(1), '_dispatch', 'ci', '--force'], { cwd: 'bin' }), {
        status: 0,
        stdout: /PASS {2}a/,
      });
    }
  },
);
