import t from 'tap';
import { adoptWorkspace, after, assertRuns, INSTALLS } from './support.js';

// Stand-ins for published packages. They are packed, so that they are installed as those would be.
const PACKAGES = {
  about: 'exports.value = () => process.env.npm_package_version;\n',
  caller: "exports.value = () => new Error().stack.split('\\n')[2].split(':').at(-2);\n",
  plain: "exports.value = () => 'plain';\n",
};

function files(journal) {
  const each = (name) => ({
    [`app/${name}.js`]: `import { value } from '${name}';
export function unused() {}
export const read = () => value();\n`,
    [`app/${name}.test.js`]: `import fs from 'node:fs';
import { expect, test } from 'vitest';
import { read } from './${name}.js';
fs.appendFileSync(${JSON.stringify(journal)}, '${name}\\n');
test('${name}', () => expect(read()).toMatchSnapshot());\n`,
  });
  const app = { name: 'app', version: '1.0.0', type: 'module', scripts: { test: 'vitest run' } };
  return Object.assign({ 'app/package.json': app }, ...Object.keys(PACKAGES).map(each));
}

t.test('a package that reads the version or a stack trace ties its tests to them', INSTALLS, async (t) => {
  const repo = adoptWorkspace(t, { vitest: '4' }, files, { args: ['--coverage', 'off'] });
  const npm = (...args) => t.equal(repo.run('npm', [...args, '--prefer-offline']).status, 0, `npm ${args[0]}`);
  for (const [name, code] of Object.entries(PACKAGES)) {
    repo.write({ [`../${name}/package.json`]: { name, version: '1.0.0' }, [`../${name}/index.js`]: code });
  }
  npm('pack', ...Object.keys(PACKAGES).map((name) => `../${name}`));
  npm('install', ...Object.keys(PACKAGES).map((name) => `./${name}-1.0.0.tgz`));
  npm('test', '--workspace', 'app');
  assertRuns(t, after(repo.commit(), {}), 'about caller plain', 'at first, all');

  const edit = (path, from, to) => ({ [path]: repo.read(path).replace(from, to) });
  const longer = (name) => edit(`app/${name}.js`, 'unused() {}', 'unused() {\n}');
  assertRuns(t, after(repo, { ...longer('caller'), ...longer('plain') }), 'caller', 'a line has moved', 1);
  repo.git('checkout', 'app/caller.js');
  after(repo, {});
  npm('version', '1.1.0', '--workspace', 'app');
  assertRuns(t, after(repo, {}), 'about', 'a release', 1);
});
