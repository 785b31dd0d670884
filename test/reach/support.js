import { makeRepo } from '../support/repo.js';

const MANIFESTS = {
  javascript: (name) => ({ 'package.json': { name: `@shop/${name}` } }),
  python: (name) => ({ 'pyproject.toml': `[project]\nname = "${name}"\n` }),
  go: (name) => ({ 'go.mod': `module example.test/${name}\n` }),
  rust: (name) => ({ 'Cargo.toml': `[package]\nname = "${name}"\n` }),
  ruby: () => ({ Gemfile: '' }),
  ios: () => ({ 'Package.swift': '' }),
};

/** A repo with a manifest and no scripts, which is all that `why` needs. `apps` maps folders to `[stack, files]`. */
export function scannedRepo(t, apps, files = {}) {
  const repo = makeRepo(t);
  for (const [dir, [stack, own]] of Object.entries(apps)) {
    const all = Object.entries({ ...MANIFESTS[stack](dir.split('/').at(-1)), ...own });
    repo.write(Object.fromEntries(all.map(([path, text]) => [`${dir}/${path}`, text])));
  }
  const entries = Object.entries(apps).map(([dir, [stack]]) => [dir, { stack }]);
  return repo.write({ 'snuff.yaml': { apps: Object.fromEntries(entries) }, ...files });
}

/** By app, as `why --inputs --json` gives them. */
export function explanations(repo, options) {
  const { stdout, output, status } = repo.snuff(['why', '--inputs', '--json'], options);
  if (status !== 0) throw new Error(output);
  return Object.fromEntries(JSON.parse(stdout).checks.map((check) => [check.name, check]));
}

/** By app: what it reads outside itself, sorted. */
export function readsIn(repo, options) {
  const text = ({ kind, name }) => (kind === 'path' ? name : `${kind} ${name}`);
  return Object.fromEntries(
    Object.entries(explanations(repo, options)).map(([name, { reads }]) => [name, reads.map(text).sort()]),
  );
}
