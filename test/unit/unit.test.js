import { spawnSync } from 'node:child_process';
import t from 'tap';
import { PROJECT } from '../support/repo.js';
import { loadSource } from '../support/source.js';

for (const name of ['added-code', 'selection', 'planning', 'reporting', 'scheduling', 'stillness']) {
  t.test(name, async (t) => loadSource(`../test/unit/${name}.ts`).test(t));
}

t.test("these tests build their data to the source's types", async (t) => {
  t.match(spawnSync('node_modules/.bin/tsc', ['-p', 'test/unit'], { cwd: PROJECT, encoding: 'utf8' }), {
    status: 0,
    stdout: /^$/,
  });
});
