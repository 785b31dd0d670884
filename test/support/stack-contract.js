// What every stack must do, checked through the real generator and the scripts that it writes.
// `dir` is an app's folder from the repo root. `edits` is `{ path: text }`, where `null` deletes the file.
import { mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { assertPortable } from './portability.js';
import { makeRepo, matrix } from './repo.js';
import { needs } from './toolchain.js';

const STEPS = ['format', 'lint', 'build', 'test', 'dependencies'];
const SHELLS = ['dash', 'bash', 'busybox'];

const idOf = (dir) => (dir === '.' ? '_root' : dir);

/**
 * A committed repo holding `files` and our scripts. `prepare(repo)` runs before the generator; `repo.plan` is its output.
 * Unless `args` set another, the bar is 100, which shows most of what a stack measures.
 */
export function adopt(t, files, { args = ['--yes', '--no-install'], prepare = () => {} } = {}) {
  const repo = makeRepo(t, files);
  prepare(repo);
  const { status, output } = repo.commit('Before').generate(['--coverage', '100', ...args]);
  if (status !== 0) throw new Error(`the generator exited ${status}\n${output}`);
  return Object.assign(repo.commit('Adopt'), { plan: output });
}

/** The path of one of an app's scripts, from the repo root. */
export function scriptOf(repo, dir, name) {
  if (dir === '.') return `bin/_root/${name}`;
  return repo.has(`${dir}/bin/_snuff`) ? `${dir}/bin/_snuff/${name}` : `${dir}/bin/${name}`;
}

/** A PATH with which a step can start, and find no tool. */
export function barePath(repo) {
  const folder = join(repo.outside, 'bare-path');
  mkdirSync(folder);
  symlinkSync(repo.run('sh', ['-c', 'command -v dirname']).stdout.trim(), join(folder, 'dirname'));
  return folder;
}

/** Runs `bin/<phase>` at the root, even where the repo has a script of its own by that name. Adds the matrix as `rows`. */
export function runPhase(repo, phase, args = [], options = {}) {
  const result = repo.run(repo.path('bin/_dispatch'), [phase, ...args], options);
  return { ...result, rows: matrix(result) };
}

/** Returns what `action` returns, and then puts the edited files back. */
export function withEdits(repo, edits, action) {
  const apply = (files) => {
    for (const [path, content] of Object.entries(files)) {
      if (content !== null) repo.write({ [path]: content });
      else if (repo.has(path)) repo.remove(path);
    }
  };
  const before = Object.fromEntries(Object.keys(edits).map((path) => [path, repo.has(path) ? repo.read(path) : null]));
  apply(edits);
  try {
    return action();
  } finally {
    apply(before);
  }
}

/** With `edits` made, the phase gives the app this row: `PASS`, `FAIL lint`, `FAIL coverage`, `FAIL no test`. */
export function assertRow(t, repo, dir, { phase = 'ci', args = [], edits = {}, row, says, env }) {
  const result = withEdits(repo, edits, () => runPhase(repo, phase, args, { env }));
  const what = `${phase} after editing ${Object.keys(edits).join(', ') || 'nothing'}`;
  const found = { row: result.rows[idOf(dir)], status: result.status };
  t.strictSame(found, { row, status: row.startsWith('FAIL') ? 1 : 0 }, `${what}: ${row}`, { output: result.output });
  if (says) t.match(result.output, says, `${what} says why`);
  return result;
}

/** The first `ci` passes and leaves the tree as it was, apart from `mayWrite` (such as a new lockfile). The second skips. */
export function assertPassesThenSkips(t, repo, dir, { mayWrite = [] } = {}) {
  assertRow(t, repo, dir, { args: ['--all'], row: 'PASS' });
  const written = repo.git('ls-files', '--modified', '--others', '--exclude-standard').split('\n');
  const unexpected = written.filter((path) => path && !mayWrite.includes(path));
  t.strictSame(unexpected, [], 'ci rewrites nothing, and git ignores what it leaves behind');
  assertRow(t, repo.commit('First run'), dir, { row: 'SKIP unchanged' });
}

/** `faults` is `{ step: edits }`. Each fails `ci` at that step. */
export function assertFaultsFail(t, repo, dir, faults) {
  for (const [step, edits] of Object.entries(faults)) assertRow(t, repo, dir, { edits, row: `FAIL ${step}` });
}

/** The phase passes, and turns the text `messy` at `path` into `tidy`. */
export function assertFormats(t, repo, dir, { path, messy, tidy, phase = 'changed' }) {
  withEdits(repo, { [path]: messy }, () => {
    assertRow(t, repo, dir, { phase, row: 'PASS' });
    t.equal(repo.read(path), tidy, `${phase} formats ${path}`);
  });
}

/**
 * Called directly, from the root and from another folder, `step` passes on the `good` paths (put a file of another
 * language among them) and fails on the files in `bad`, which are edits. With no paths it sees the bad files too.
 */
export function assertTakesPaths(t, repo, dir, step, { good, bad }) {
  const exitsZero = (cwd, paths, expected) => {
    const args = paths.map((path) => posix.relative(repo.path(cwd), repo.path(path)));
    const { status, output } = repo.run(repo.path(scriptOf(repo, dir, step)), args, { cwd });
    t.equal(status === 0, expected, `${step} ${args.join(' ')} ${expected ? 'passes' : 'fails'}`, { output });
  };
  withEdits(repo, bad, () => {
    exitsZero('.', good, true);
    exitsZero('bin', Object.keys(bad), false);
    exitsZero(repo.outside, [], false);
  });
}

/** After a pass, `edits` to another app make this one run again. */
export function assertDependsOn(t, repo, dir, edits, row = 'PASS') {
  const { rows, output } = runPhase(repo, 'ci', ['--all']);
  t.match(rows[idOf(dir)], /^(PASS|SKIP unchanged)$/, `${idOf(dir)} has passed`, { output });
  assertRow(t, repo, dir, { edits, row });
}

/** Shows the app's step scripts in a snapshot, and holds them to shellcheck and to macOS. Await it; it needs no toolchain. */
export async function assertSoundScripts(t, repo, dir) {
  const scripts = STEPS.map((step) => scriptOf(repo, dir, step));
  // The checksum changes with every other line, and would only add noise to a snapshot's diff.
  for (const path of scripts) t.matchSnapshot(repo.read(path).replace(/^# Written by .*\n/m, ''), path);
  await t.test('shellcheck', needs('shellcheck'), async (t) => {
    const { status, output } = repo.run('shellcheck', scripts);
    t.strictSame({ status, output }, { status: 0, output: '' });
  });
  await assertPortable(t, Object.fromEntries(scripts.map((path) => [path, repo.read(path)])));
}

/** Each step passes in a copy with no .git, and then runs a line that was appended to it. */
export function assertRunsAnywhere(t, repo, dir, steps = STEPS) {
  const aside = join(repo.outside, 'git-aside');
  renameSync(repo.path('.git'), aside);
  try {
    for (const step of steps) {
      const script = scriptOf(repo, dir, step);
      const edits = { [script]: `${repo.read(script)}echo "appended in $PWD"\n` };
      const { status, stdout, output } = withEdits(repo, edits, () => repo.run(script));
      const found = { status, last: stdout.trimEnd().split('\n').at(-1) };
      t.strictSame(found, { status: 0, last: `appended in ${repo.path(dir)}` }, `${step} with no .git`, { output });
      t.notMatch(output, /fatal:/);
    }
  } finally {
    renameSync(aside, repo.path('.git'));
  }
}

/** Each step passes under dash, bash and busybox, each started as `sh`. Await it. */
export async function assertRunsInEveryShell(t, repo, dir, steps = ['format', 'lint', 'build', 'test']) {
  for (const shell of SHELLS) {
    await t.test(`under ${shell}`, needs(shell), async (t) => {
      const folder = join(repo.outside, `${shell}-${encodeURIComponent(dir)}`);
      mkdirSync(folder);
      symlinkSync(repo.run('sh', ['-c', 'command -v "$1"', 'sh', shell]).stdout.trim(), join(folder, 'sh'));
      for (const step of steps) {
        const { status, output } = repo.run(join(folder, 'sh'), [scriptOf(repo, dir, step)]);
        t.equal(status, 0, step, { output });
      }
    });
  }
}
