import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { commit, edit, greenRepo, ours, repeated, settle } from './fixtures.js';
import { git, SIZES } from './make-repo.js';
import { run } from './measure.js';
import { unchangedCi } from './own-commands.js';
import { compare, excess, share } from './table.js';

export function stopHook(size) {
  const root = greenRepo(size, SIZES[size], ['--agent', 'claude']);
  edit(root, SIZES[size], 1);
  run(ours(root));
  const { command } = JSON.parse(git(root, 'show', 'HEAD:.claude/settings.json')).hooks.Stop[0].hooks[0];
  const input = JSON.stringify({ session_id: 'bench', cwd: root, hook_event_name: 'Stop', stop_hook_active: false });
  const hook = { cwd: root, argv: ['sh', '-c', command], input, expect: /^$/ };
  compare(`${size}: the stop hook, nothing changed`, repeated(hook), [[unchangedCi(root), share]]);
}

export function policy(size) {
  const root = greenRepo(size);
  const snuff = (...args) => run({ cwd: root, argv: ['bin/snuff', 'policy', ...args] });
  snuff('init', '--action-gate', 'commit=ci,review');
  commit(root);
  settle(root);
  run(ours(root));
  snuff('run-gates', 'review=pass');
  const shim = (...args) => ({ cwd: root, argv: ['.harness/bin/git', ...args] });
  const read = ['log', '-1', '--format=%h'];
  compare(`${size}: a read through the git shim`, shim(...read), [
    [{ name: 'git itself', cwd: root, argv: ['git', ...read] }, excess],
  ]);
  // Git refuses the flag at once, so the guard is all that is timed.
  const guarded = { ...shim('commit', '--no-such-flag'), status: 129, expect: /unknown option/ };
  compare(`${size}: a guarded call`, guarded, [[unchangedCi(root), share]]);
  rmSync(join(root, '.git/snuff-policy'), { recursive: true });
}
