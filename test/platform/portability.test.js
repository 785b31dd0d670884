// Each stack's step scripts get the same check in assertSoundScripts.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { app, WRITE } from '../generator/projects.js';
import { must, policy } from '../support/policy.js';
import { assertPortable, unportable } from '../support/portability.js';
import { makeRepo, PROJECT } from '../support/repo.js';
import { needs } from '../support/toolchain.js';

/** The sh files under a folder, by their path. */
function scriptsIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter(
    (path) => !path.endsWith('.sample') && statSync(join(folder, path)).isFile(),
  );
  const files = paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]);
  return Object.fromEntries(
    files.filter(([, text]) => /^#!\/bin\/sh|^# shellcheck shell=sh/m.test(text.slice(0, 400))),
  );
}

t.test('the scripts, the launcher, the hooks and the shims', async (t) => {
  const repo = makeRepo(t, app('web'));
  must(repo.generate([...WRITE, '--git-hooks', '--agent', 'claude,codex']));
  must(policy(repo, 'init'));
  for (const tool of ['gh', 'gog']) must(policy(repo, 'hooks', 'enable', tool));
  const scripts = scriptsIn(repo.root);
  for (const path of [
    'bin/ci',
    'web/bin/test',
    'bin/_runtime/launch',
    '.git/hooks/pre-push',
    '.harness/bin/git',
    '.harness/bin/gog',
  ])
    t.ok(scripts[path], `${path} is among them`);
  for (const path of ['.claude/settings.json', '.codex/hooks.json'])
    scripts[path] = JSON.parse(repo.read(path)).hooks.Stop[0].hooks[0].command;
  await assertPortable(t, scripts);
});

t.test("the hooks of a repo with only gates, and the lines for someone else's", async (t) => {
  const gates = makeRepo(t);
  must(gates.snuff(['init', '--pre-commit', '--pre-push']));
  const husky = makeRepo(t, { ...app('web'), '.husky/pre-commit': '' });
  must(husky.generate([...WRITE, '--git-hooks']));
  await assertPortable(t, { ...scriptsIn(gates.path('.git/hooks')), husky: husky.read('.husky/pre-push') });
});

t.test("bin/_lib, with every stack's file", async (t) => {
  const scripts = scriptsIn(join(PROJECT, 'templates/lib'));
  t.strictSame(
    Object.keys(scripts),
    readdirSync(join(PROJECT, 'templates/lib')).filter((name) => name.endsWith('.sh')),
  );
  await assertPortable(t, scripts);
});

t.test('the check rejects what macOS lacks, and accepts the portable form', needs('shfmt'), async (t) => {
  for (const [bad, reason, good] of [
    ['x="é $(case $1 in a) b ;; esac)"', /leading \(/, 'x="é $(case $1 in (a) b ;; esac)"'],
    ["x=$(cat <<E\nit's\nE\n)", /here-document/, "cat <<E\nit's\nE"],
    ['x="$(a # it\'s\n)"', /comment/, 'x="$(a)" # it\'s'],
    ["trap 'rm x' EXIT", /EXIT trap/, "trap 'rm x' INT"],
    ['echo "${x,,}"', /not POSIX/, 'echo "${x%,}"'],
    ['cat <<<"$x"', /not POSIX/, 'cat <"$x"'],
    ['[[ -f x ]]', /not POSIX/, '[ -f x ]'],
    ['mapfile lines', /lacks mapfile/, 'read -r lines'],
    ['echo -n x', /echo -n/, 'printf x'],
    ['sed -i s/a/b/ x', /sed -i/, 'sed -e s/a/b/ x'],
    ["sed 's/a\\+/b/'", /escape in sed/, "sed -E 's/a\\+/b/'"],
    ["xargs -d '\\n' ls", /xargs -d/, 'xargs -0 -n 1 ruff -d'],
    ['xargs -0 -n1 grep -qP x', /grep -P/, 'xargs -0 -n1 grep -qe -P'],
    ['sh -c \'readlink -f "$0"\'', /readlink -f/, 'sh -c \'readlink "$0"\''],
    ['exec env A=1 timeout 5 x', /lacks timeout/, 'exec env A=1 x timeout'],
    ['rm --force x', /rm --force/, 'rm -f -- --force'],
    ['find . -printf %p', /find -printf/, 'find . -print'],
  ]) {
    t.match(unportable(bad).join(), reason, bad);
    t.strictSame(unportable(good), [], good);
  }
});
