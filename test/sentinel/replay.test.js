import { chmodSync, symlinkSync } from 'node:fs';
import t from 'tap';
import { journal, puppetRepo, ranIn, until } from '../support/puppets.js';

/** Whether `bin/ci` answers with the entry file alone. */
function answersFromEntry(repo) {
  const core = repo.read('bin/_runtime/core');
  const { status } = repo.write({ 'bin/_runtime/core': 'throw 1' }).run('bin/ci');
  repo.write({ 'bin/_runtime/core': core });
  return status === 0;
}

t.test('a stored answer is given again only while all that went into it stands', async (t) => {
  const files = {
    '.gitignore': '.env\ngen/\n/bin/_runtime/core\n',
    'a/gen/x': '1',
    'b/target.txt': '1',
    'a/src/assumed.js': '1',
  };
  const repo = puppetRepo(
    t,
    { a: { env: ['MODE'], inputs: ['gen/'], tools: ['protoc'] }, b: {} },
    { files, commit: false },
  );
  repo.write({ '.gitignore': files['.gitignore'], 'bin/.gitignore': '/_runtime/core\n' });
  const tool = (version) =>
    repo.write({ [`${repo.outside}/tools/protoc`]: `#!/usr/bin/env node\nconsole.log(${version});\n` });
  tool(1).env.PATH += `:${repo.outside}/tools`;
  symlinkSync('../b/target.txt', repo.path('a/link'));
  repo.commit().git('update-index', '--assume-unchanged', 'a/src/assumed.js');
  repo.write({ 'a/src/dirty.js': '1', 'a/.env': '1' });
  const changes = {
    'a clean file': () => repo.write({ 'a/src/main.js': 'run(2);\n' }),
    'a file that was dirty already': () => repo.write({ 'a/src/dirty.js': '2' }),
    'its mode': () => chmodSync(repo.path('a/src/dirty.js'), 0o755),
    'a flagged file': () => repo.write({ 'a/src/assumed.js': '2' }),
    "a link's target": () => repo.write({ 'b/target.txt': '2' }),
    'an ignored .env': () => repo.write({ 'a/.env': '2' }),
    'a new file in an ignored input': () => repo.write({ 'a/gen/y': '1' }),
    'a variable that is set': () => Object.assign(repo.env, { MODE: '1' }),
    'its value': () => Object.assign(repo.env, { MODE: '2' }),
    'a tool': () => tool(2),
    'the store': () => repo.remove('.git/snuff'),
  };
  for (const [name, change] of Object.entries(changes)) {
    await until(() => repo.run('bin/ci').status === 0 && answersFromEntry(repo));
    journal(repo);
    change();
    t.match(ranIn(repo), ['a'], name);
  }
});
