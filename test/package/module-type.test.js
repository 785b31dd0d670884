import { dirname } from 'node:path';
import t from 'tap';
import { puppetRepo } from '../support/puppets.js';
import { SNUFF } from '../support/repo.js';
import { needs } from '../support/toolchain.js';

t.test(
  'the runtime loads on a Node where "type": "module" governs files with no extension',
  needs('node-newest'),
  async (t) => {
    const repo = puppetRepo(t, { a: {} }, { files: { 'package.json': { type: 'module', workspaces: ['a'] } } });
    repo.env.PATH = `${dirname(repo.run('node-newest', ['-p', 'process.execPath']).stdout)}:${repo.env.PATH}`;
    t.match(repo.run('bin/ci'), { status: 0, stdout: /PASS {2}a/, stderr: /^(a: .*\n)+$/ });
    for (const _ of [1, 2, 3]) t.match(repo.run('bin/ci'), { status: 0, stdout: /SKIP {2}a +unchanged/, stderr: /^$/ });
    t.match(repo.run('node', [SNUFF, 'status']), { status: 0 }, "the package's own snuff");
  },
);
