import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { makeRepo } from '../support/repo.js';
import { loadSource } from '../support/source.js';

const { loadDigest, strayPackages, writeMemo } = loadSource(
  'runtime/model/digest.ts',
  'runtime/installed/stray-packages.ts',
  'runtime/state/memo.ts',
);
await loadDigest();

/** Runs a command line that must succeed. */
export function sh(repo, line, options) {
  const { status, output } = repo.run('sh', ['-ec', line], options);
  if (status !== 0) throw new Error(`${line}\n${output}`);
  return repo;
}

/** A committed repo with one app at its root, which `setUp` has locked, and whose `bin/ci` has passed. */
export function greenApp(t, files, setUp) {
  const repo = makeRepo(t, { '.gitignore': 'node_modules/\n.venv/\ngen/\n', ...files });
  Object.assign(repo.env, { JOURNAL: join(repo.outside, 'journal'), YARN_ENABLE_TELEMETRY: '0' });
  // Yarn 1 takes an archive from its cache by its relative path.
  repo.env.YARN_CACHE_FOLDER = join(repo.outside, 'yarn');
  sh(repo, setUp);
  const generated = repo.generate(['--yes', '--no-install', '--no-new-tools']);
  if (generated.status !== 0) throw new Error(generated.output);
  repo.write({ 'snuff.yaml': repo.read('snuff.yaml').replace(/coverage: .*/g, 'coverage: "off"') });
  sh(repo.commit(), 'bin/ci --all').commit();
  journal(repo);
  return repo;
}

/** What the repo's own scripts have noted since the last call. */
export function journal({ env }) {
  const lines = existsSync(env.JOURNAL) ? readFileSync(env.JOURNAL, 'utf8').split('\n').filter(Boolean) : [];
  rmSync(env.JOURNAL, { force: true });
  return lines;
}

/** The stray packages of the first app. A memo is sealed for one build, so the source gets copies of the records. */
export function strays(repo) {
  const memo = (name) => JSON.parse(repo.read(`.snuff/memo/${name}`).slice(16));
  const stateDir = mkdtempSync(join(repo.outside, 'state-'));
  const records = readdirSync(repo.path('.snuff/memo')).filter((name) => /^install-\w+$/.test(name));
  for (const name of records) writeMemo(stateDir, name, memo(name));
  return strayPackages({ root: repo.root, stateDir }, memo('project').packed.installs[0])
    .map(({ name, modules, isPlugin }) => {
      const alias = modules.length > 0 && !modules.includes(name) ? ` as ${modules}` : '';
      return `${name}${alias}${isPlugin ? ' (plugin)' : ''}`;
    })
    .sort();
}

export const ci = (repo) => repo.run('bin/ci', ['--all']);

/** Makes the archive of an npm package beside the repo, so that no test needs a registry. Returns its path. */
export function tarball(repo, name, version = '1.0.0', code = `module.exports = '${version}';\n`) {
  const folder = join(repo.outside, `${name}-${version}`);
  repo.write({ [`${folder}/package/package.json`]: { name, version }, [`${folder}/package/index.js`]: code });
  sh(repo, 'tar czf "$PWD.tgz" package', { cwd: folder, env: { PWD: folder } });
  return `${folder}.tgz`;
}

/** A test for `node --test` that passes when the expression is true. */
export const expects = (expression) => `require('node:test')('it', () => require('node:assert').ok(${expression}));\n`;
