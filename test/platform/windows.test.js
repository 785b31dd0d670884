import t from 'tap';
import { puppetRepo } from '../support/puppets.js';

t.test('under Git Bash, every command points to WSL in one line', async (t) => {
  const repo = puppetRepo(t, { a: {} });
  // A stand-in for Node on Windows.
  const preload = `${repo.outside}/windows.cjs`;
  repo.write({ [preload]: "Object.defineProperty(process, 'platform', { value: 'win32' });" });
  repo.env.NODE_OPTIONS = `--require ${preload}`;
  for (const result of [repo.generate(), repo.snuff(), repo.run('bin/ci'), repo.run('bin/snuff')])
    t.match(result, { status: 2, output: /^[^\n]*Use WSL[^\n]*\n$/ });
});
