import { symlinkSync } from 'node:fs';
import t from 'tap';
import { greenRepo, tested } from '../support/puppets.js';

t.test("in a large repo an app's own bin/ci asks git only about what is near, and misses nothing", async (t) => {
  const bulk = Array.from({ length: 6000 }, (_, at) => [`apps/far/${'long-name-'.repeat(20)}${at}`, '']);
  const files = { '.gitignore': '.env\n', 'base.json': '1', 'apps/far/target': '1', ...Object.fromEntries(bulk) };
  const repo = greenRepo(t, { 'apps/a': { needs: ['apps/lib'] }, 'apps/lib': {}, 'apps/far': {} }, { files });
  const trace = `${repo.outside}/trace`;
  const ran = () => {
    repo.write({ [trace]: '' });
    t.equal(repo.run('apps/a/bin/ci', [], { env: { GIT_TRACE: trace } }).status, 0);
    return tested(repo);
  };
  ran();
  repo.write({ 'apps/far/src/main.js': 'run(2);\n' });
  t.same(ran(), []);
  t.match(repo.read(trace).match(/git status.*/g), { length: 1, 0: /-- .*apps\/a apps\/lib base\.json/ });

  const changes = {
    'its source': () => repo.write({ 'apps/a/src/main.js': 'run(2);\n' }),
    'a dependency': () => repo.write({ 'apps/lib/src/new.js': '' }),
    'a deleted file above': () => repo.remove('base.json'),
    'a new file above': () => repo.write({ 'apps/new.json': '' }),
    'a new folder': () => repo.write({ 'shared/x.js': '' }),
    'a new ignored .env': () => repo.write({ '.env': '1' }),
    'an edit of it': () => repo.write({ '.env': '2' }),
    'an edit beyond a damaged list': () =>
      repo.write({ '.snuff/memo/near/apps/a/.paths': 'bin\n', 'apps/a/src/main.js': '' }),
    'a link into another app': () => symlinkSync('../far/target', repo.path('apps/a/link')),
    "that link's target": () => repo.write({ 'apps/far/target': '2' }),
  };
  for (const [name, change] of Object.entries(changes)) {
    change();
    t.same(ran(), ['apps/a'], name);
    t.same([...ran(), ...ran()], []);
  }
});
