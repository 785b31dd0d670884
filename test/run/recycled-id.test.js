import { readdirSync, utimesSync } from 'node:fs';
import t from 'tap';
import { arrived, greenRepo, letOn, pause, setStep, tested } from '../support/puppets.js';

// Stands in for macOS.
const HIDE_PROC = `const fs = require('node:fs');
const read = fs.readFileSync;
fs.readFileSync = (path, ...rest) => read(String(path).startsWith('/proc/') ? '/no/such/file' : path, ...rest);
`;

t.test("with no /proc, a dead holder's lock is free though its process id is in use again", async (t) => {
  const repo = greenRepo(t, { a: {} });
  repo.write({ [`${repo.outside}/hide-proc.cjs`]: HIDE_PROC });
  repo.env.NODE_OPTIONS = `--require ${repo.outside}/hide-proc.cjs`;
  for (const lock of readdirSync(repo.path('.snuff/locks'))) {
    const claim = `.snuff/locks/${lock}/${process.pid}--0`;
    utimesSync(repo.write({ [claim]: '' }).path(claim), new Date(2020, 0), new Date(2020, 0));
  }
  setStep(repo, 'a', 'test', pause('first'));
  const first = repo.start('bin/ci');
  t.teardown(() => first.kill());
  await arrived(repo, 'first');

  const second = repo.start('bin/ci');
  await new Promise((resolve) => second.stderr.on('data', (chunk) => chunk.includes('waiting') && resolve()));
  letOn(repo, 'first');
  t.match(await Promise.all([first.done, second.done]), [{ status: 0 }, { status: 0 }]);
  t.strictSame(tested(repo), ['a'], 'a living holder keeps it');
});
