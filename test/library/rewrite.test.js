import { readdirSync, statSync } from 'node:fs';
import t from 'tap';
import { APP, inEveryShell } from './support.js';

// The stacks' tests use the real formatters. This one can save a file as it works, or be killed.
const TOOL = `#!/bin/sh
shift
for file; do
  text=$(tr a-z A-Z <"$file") && echo "$text" >"$file"
  [ -z "$SAVE" ] || echo saved >>"$SAVE"
done
[ -z "$KILL" ] || [ "$PWD" = "$KILL" ] || { : >"$1"; kill -9 $$; }
`;

inEveryShell(t, 'a formatter works on copies', async (t, setUp) => {
  const names = ['a b/é "c".x', '-rf.x', 'new\nline.x', '[a]*.x'];
  const repo = setUp({ tool: TOOL, 'run.x': '#!sh\n', ...Object.fromEntries(names.map((name) => [name, 'a\n'])) });
  repo.write({ '../tmp/.keep': '' });
  const format = (args, env) =>
    repo.step(`each_file '*.x' ./tool --in-place -- "$@"`, args, { env: { TMPDIR: repo.path('../tmp'), ...env } });
  const run = repo.path(`${APP}/run.x`);
  t.match(format([]), { status: 0, output: /^$/ });
  for (const name of names) t.equal(repo.read(`${APP}/${name}`), 'A\n', name);
  t.ok(statSync(run).mode & 0o100, 'a file keeps its mode');

  repo.write({ [run]: 'a\n' });
  t.match(format([run], { SAVE: run }), { status: 2, stderr: /keep changing.*\n.*run\.x/ });
  t.equal(repo.read(run), `a\n${'saved\n'.repeat(3)}`, 'every save survives');

  format([repo.write({ [run]: 'a\n' }).path(run)], { KILL: repo.path(APP) });
  t.equal(repo.read(run), 'A\n', 'half a file from a tool that was killed is not kept');
  t.strictSame(readdirSync(repo.path('../tmp')), ['.keep']);
});
