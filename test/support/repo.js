import { spawn, spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import processOnSpawn from 'process-on-spawn';

// Tap would load its own module hooks into every Node that a test starts, which slows them all and breaks tsc.
processOnSpawn.removeAllListeners();

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
/** The project, or a copy that scripts/suite has built from it. */
export const PACKAGE = process.env.PACKAGE_UNDER_TEST ?? PROJECT;
export const GENERATOR = join(PACKAGE, 'dist/create-snuff-bins.cjs');
export const SNUFF = join(PACKAGE, 'dist/snuff.cjs');

// What the test runner, a git hook, CI or an agent's harness would otherwise pass on to the commands under test.
const INHERITED =
  /^(GIT_(?!SSL)|SNUFF_|TAP|_TAP|TS_NODE|NODE_OPTIONS|NODE_TEST|NODE_V8|FORCE_COLOR|NO_COLOR|CI$|GITHUB_|GH_|CLAUDE|AI_AGENT|CODEX_|CURSOR_AGENT|GEMINI_CLI|COPILOT_CLI|OPENCODE|POST_TURN_|npm_(?!config_(registry|cache)))/;
// What this repo's own bin/ci sets for the tools' caches. A test must get these from the run that it starts, or not at all.
const CACHE_SETTINGS = /^(GODEBUG|CGO_CPPFLAGS|BABEL_DISABLE_CACHE|RUFF_NO_CACHE|BLACK_CACHE_DIR|MYPY_CACHE_DIR)$/;

// Node parses this file as it starts, which can triple its start. Only installers need it, so they get it by their own names.
const { NODE_EXTRA_CA_CERTS: certificates } = process.env;
const CERTIFICATES = certificates && {
  NODE_EXTRA_CA_CERTS: undefined,
  npm_config_cafile: certificates,
  YARN_HTTPS_CA_FILE_PATH: certificates,
  SSL_CERT_FILE: certificates,
};

// Otherwise each install asks the registry about every package again.
const QUICK_NPM = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_update_notifier: 'false' };

export const isPassedOn = (name) => !INHERITED.test(name) && !CACHE_SETTINGS.test(name);

/** A folder outside the checkout, so that nothing in it can resolve our packages. Removed when the test ends. */
export function temporaryFolder(t) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'snuff-test-')));
  t.teardown(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** A folder in which to run real commands. `outside` is a private folder next to it, for remotes, logs and tools. */
export class Repo {
  constructor(root, outside) {
    this.root = root;
    this.outside = outside;
    this.env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => isPassedOn(name))),
      ...CERTIFICATES,
      // Where a git from before this variable looks too.
      GIT_CONFIG_GLOBAL: join(outside, 'config/git/config'),
      GIT_CONFIG_NOSYSTEM: '1',
      SNUFF_HOME: join(outside, 'snuff-home'),
      SNUFF_SCRATCH: join(outside, 'scratch'),
      XDG_CONFIG_HOME: join(outside, 'config'),
      DO_NOT_TRACK: '1',
      ...QUICK_NPM,
    };
  }

  path(relative) {
    return resolve(this.root, relative);
  }

  /** Takes `{ path: text }`. An object is written as JSON, and text that starts with `#!` is made executable. */
  write(files) {
    for (const [relative, content] of Object.entries(files)) {
      const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
      mkdirSync(dirname(this.path(relative)), { recursive: true });
      writeFileSync(this.path(relative), text);
      if (text.startsWith('#!')) chmodSync(this.path(relative), 0o755);
    }
    return this;
  }

  read(relative) {
    return readFileSync(this.path(relative), 'utf8');
  }

  has(relative) {
    return existsSync(this.path(relative));
  }

  remove(relative) {
    rmSync(this.path(relative), { recursive: true });
    return this;
  }

  #options({ cwd = '.', env }) {
    return { cwd: this.path(cwd), env: { ...this.env, ...env } };
  }

  /** Returns `{ status, stdout, stderr, output }`. Options: `cwd`, `env`, `input`. */
  run(command, args = [], options = {}) {
    const result = spawnSync(command, args, {
      ...this.#options(options),
      input: options.input ?? '',
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    if (result.error && result.error.code !== 'EPIPE') throw result.error;
    const { status, signal, stdout, stderr } = result;
    return { status, signal, stdout, stderr, output: stdout + stderr };
  }

  /** Like `run`, but returns the child at once; its `done` resolves to the result. */
  start(command, args = [], options = {}) {
    const child = spawn(command, args, {
      ...this.#options(options),
      stdio: [options.stdin ?? 'ignore', 'pipe', 'pipe'],
    });
    const text = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (chunk) => {
        text[name] += chunk;
      });
    }
    child.done = new Promise((done) =>
      child.on('close', (status, signal) => done({ status, signal, ...text, output: text.stdout + text.stderr })),
    );
    return child;
  }

  /** Throws when git fails; use `run('git', …)` where a failure is expected. */
  git(...args) {
    const result = this.run('git', args);
    if (result.status !== 0) throw new Error(`git ${args.join(' ')}\n${result.output}`);
    return result.stdout.trim();
  }

  commit(message = 'Change') {
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', message);
    return this;
  }

  generate(args = ['--yes', '--no-install'], options = {}) {
    return this.run(process.execPath, [GENERATOR, ...args], options);
  }

  /** The package's own `snuff`, which needs no generated scripts. */
  snuff(args = [], options = {}) {
    return this.run(process.execPath, [SNUFF, ...args], options);
  }

  worktree(name) {
    const root = join(this.outside, name);
    this.git('worktree', 'add', '-q', '-b', name, root);
    return this.at(root);
  }

  /** Adds a local bare repo as `origin`, and returns its path. */
  addRemote(name = 'origin') {
    const bare = join(this.outside, `${name}.git`);
    this.git('init', '-q', '--bare', bare);
    this.write({ [join(bare, 'HEAD')]: 'ref: refs/heads/main\n' });
    this.git('remote', 'add', name, bare);
    return bare;
  }

  clone(name, source = this.root) {
    const root = join(this.outside, name);
    this.git('clone', '-q', source, root);
    return this.at(root);
  }

  /** Another folder, with this one's environment. */
  at(root) {
    return Object.assign(new Repo(root, this.outside), { env: { ...this.env } });
  }
}

/** A fresh `git init` on `main` holding `files`, with nothing committed. */
export function makeRepo(t, files = {}) {
  const outside = temporaryFolder(t);
  const repo = new Repo(join(outside, 'repo'), outside);
  mkdirSync(repo.root);
  mkdirSync(dirname(repo.env.GIT_CONFIG_GLOBAL), { recursive: true });
  writeFileSync(
    repo.env.GIT_CONFIG_GLOBAL,
    '[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n',
  );
  repo.git('init', '-q');
  // Git has init.defaultBranch only from 2.28 on.
  return repo.write({ '.git/HEAD': 'ref: refs/heads/main\n', ...files });
}

/** The matrix as `{ id: 'PASS' | 'SKIP reason' | 'FAIL reason' }`. */
export function matrix({ stdout }) {
  const rows = [...stdout.matchAll(/^(PASS|SKIP|FAIL|WARN) {2}(.+?) {2,}(.*)$/gm)];
  return Object.fromEntries(rows.map(([, word, id, reason]) => [id, word === 'PASS' ? word : `${word} ${reason}`]));
}
