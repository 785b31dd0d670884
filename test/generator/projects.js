// Small projects for the generator's tests, and ways to read what it did.
import { readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { join, posix, relative } from 'node:path';

export const SCRIPTS = ['ci', 'changed', 'format', 'lint', 'build', 'test', 'dependencies'];

/** A package whose four steps are its own scripts, so that it needs nothing beyond Node. */
export function app(dir, manifest = {}) {
  const scripts = { format: 'node -e 0', lint: 'node --check index.js', build: 'node -e 0', test: 'node index.js' };
  const name = posix.basename(dir).replace(/\W/g, '').toLowerCase() || 'root';
  return {
    [posix.join(dir, 'package.json')]: { name, private: true, scripts, ...manifest },
    [posix.join(dir, 'index.js')]: 'module.exports = 1;\n',
  };
}

export const WRITE = ['--yes', '--no-install', '--no-new-tools'];

/** Runs the generator with `--json`. Adds `status`, `dirs`, and `file(path)` to the report. */
export function report(repo, args = WRITE) {
  const { status, stdout, stderr } = repo.generate([...args, '--json']);
  const parsed = JSON.parse(stdout);
  const file = (path) => parsed.files.find((action) => action.path === path);
  return { ...parsed, status, stderr, file, dirs: parsed.apps?.map(({ dir }) => dir) };
}

/** Everything in the working tree, ignored or not, as `{ path: content }`. */
export function tree(repo, folder = repo.root) {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => name !== '.git');
  return Object.assign(
    {},
    ...entries.map((entry) => {
      const path = join(folder, entry.name);
      const name = relative(repo.root, path);
      if (entry.isDirectory()) return { [`${name}/`]: '', ...tree(repo, path) };
      if (entry.isSymbolicLink()) return { [name]: `-> ${readlinkSync(path)}` };
      return { [statSync(path).mode & 0o100 ? `${name}*` : name]: readFileSync(path, 'latin1') };
    }),
  );
}

/** The run exits 2 with one line that matches, and leaves the tree as it was. */
export function assertRefuses(t, repo, args, message, options) {
  const before = tree(repo);
  const { status, stderr } = repo.generate(args, options);
  t.equal(status, 2, `${args.join(' ')} exits 2`);
  t.match(stderr, message);
  t.match(stderr, /^create-snuff-bins: [^\n]+\n$/, 'one line, with no stack trace');
  t.strictSame(tree(repo), before, 'nothing is written');
}
