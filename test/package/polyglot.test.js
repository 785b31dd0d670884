import { cpSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { makeRepo, matrix, PROJECT } from '../support/repo.js';
import { needs } from '../support/toolchain.js';

const APPS = ['api', 'crates/checksum', 'tools/greet', 'web'];
const every = (row) => Object.fromEntries(APPS.map((dir) => [dir, row]));

t.test(
  'the example in four languages gets its tools, passes and skips',
  needs('bun', 'uv', 'cargo', 'go'),
  async (t) => {
    const repo = makeRepo(t);
    cpSync(join(PROJECT, 'examples/polyglot'), repo.root, { recursive: true });
    const generated = repo.commit().generate(['--yes']);
    t.equal(generated.status, 0, 'the tools are added', { output: generated.output });

    const first = repo.run('bin/ci');
    t.match(matrix(first), every('PASS'), 'every app passes', { output: first.output });
    t.notMatch(repo.git('diff', '--name-only'), /\.(ts|py|rs|go)$/m, 'no source is rewritten');
    t.match(matrix(repo.commit().run('bin/ci')), every('SKIP unchanged'));
    const again = repo.generate(['--check']);
    t.equal(again.status, 0, 'a second run has nothing to change', { output: again.output });
  },
);
