import t from 'tap';
import { makeRepo } from '../support/repo.js';

const SUITE = `const { test } = require('node:test');
const passing = (from) => { for (let n = from; n < from + 40; n++) test('case ' + n, () => console.log('error: retrying')); };
passing(0);
test('adds', () => require('node:assert').equal(20 + 22, 41, 'the total is off'));
passing(40);
`;

t.test('bin/ci shows a failure from the middle of a long log, with a path from the root', async (t) => {
  const repo = makeRepo(t, {
    'apps/web/package.json': { name: 'web', scripts: { test: 'node --test' } },
    'apps/web/cart.test.js': SUITE,
  });
  t.equal(repo.generate().status, 0);
  repo.write({ 'apps/web/bin/ci': '#!/bin/sh\ncd "$(dirname "$0")/.." && exec node --test\n' });
  const { status, stdout } = repo.commit().run('bin/ci');
  t.equal(status, 1);
  t.match(stdout, 'the total is off');
  t.match(stdout, /[ (']apps\/web\/cart\.test\.js:4:/);
  t.notMatch(stdout, 'retrying');
});
