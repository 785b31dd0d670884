import { readdirSync } from 'node:fs';
import t from 'tap';
import { greenRepo, ranIn } from '../support/puppets.js';

const WRAPPERS = {
  'starts Node as its child, as Volta does': `"${process.execPath}" "$@"\nexit $?`,
  'passes on only the standard descriptors': `exec "${process.execPath}" "$@" 3<&- 4<&- 5<&-`,
};

for (const [habit, script] of Object.entries(WRAPPERS)) {
  t.test(`a node on PATH that ${habit}`, async (t) => {
    const repo = greenRepo(t, { a: {} });
    repo.write({ [`${repo.outside}/tools/node`]: `#!/bin/sh\n${script}\n` });
    repo.env.PATH = `${repo.outside}/tools:${repo.env.PATH}`;
    t.strictSame(ranIn(repo.write({ 'a/src/main.js': 'run(2);\n' })), ['a']);
    t.strictSame(ranIn(repo), []);
    t.notMatch(readdirSync(repo.path('.snuff/memo')).join(), /\d\.(status|listing)/);
  });
}
