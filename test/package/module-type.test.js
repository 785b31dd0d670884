import t from 'tap';
import { puppetRepo } from '../support/puppets.js';

// Stands in for Node 26, which takes such a file for an ES module, on the versions that do not.
const STRICT = `const load = require.extensions['.js'];
require.extensions['.js'] = (module, file) => {
  if (!require('node:path').extname(file)) throw new Error(file + ' is an ES module');
  load(module, file);
};
`;

t.test('the runtime loads where "type": "module" also governs files with no extension', async (t) => {
  const repo = puppetRepo(t, { a: {} }, { files: { 'package.json': { type: 'module', workspaces: ['a'] } } });
  repo.write({ [`${repo.outside}/strict.cjs`]: STRICT });
  repo.env.NODE_OPTIONS = `--require ${repo.outside}/strict.cjs`;
  t.match(repo.run('bin/ci'), { status: 0, stdout: /PASS {2}a/ });
  t.match(repo.snuff(['status']), { status: 0 }, "the package's own snuff");
});
