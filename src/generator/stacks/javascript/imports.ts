import { posix } from 'node:path';
import { foldersAbove, inDir, isWithin, nameOf, parentOf } from '../../../runtime/model/paths.js';
import { foldersInReach } from '../../../runtime/stacks/javascript-steps/package.js';
import { compilerOption, TSCONFIG, tsconfigChain } from '../../../runtime/stacks/javascript-tsconfig.js';
import { fieldsOf, MANIFEST, manifestIn } from '../../../runtime/stacks/javascript-workspace.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import { PACKAGE_TOOLS } from '../../../runtime/tools/javascript/index.js';
import type { DetectedApp } from './app.js';

const HOLDS_IMPORTS = /\.(?:[cm]?[jt]sx?|vue|svelte|astro|s?css)$|(?:^|\/)package\.json$/;
/** What is imported, and any other path that goes up, as in a bundler's settings or a package script. */
// Each form starts at a rare character and looks back, which scans three times as fast.
const SPECIFIER =
  /["'](?<=\b(?:from|import|require|resolve|URL|mock)\s*(?:\(\s*)?.)([^"'\n]+)["']|(\.\.\/(?<=["'\s=]...)[^"'\s]+)/g;
const ENDINGS = [
  '',
  ...['ts', 'tsx', 'js', 'jsx', 'mjs', 'json', 'd.ts'].flatMap((end) => [`.${end}`, `/index.${end}`]),
];

/** Settings in a folder above an app that are code, and so may import more. */
const SHARED_CONFIGS = PACKAGE_TOOLS.flatMap((tool) => tool.config?.files ?? []).filter((name) =>
  HOLDS_IMPORTS.test(name),
);

const knownFiles = new WeakMap<string[], Set<string>>();

/** A file that git ignores may be here today, and absent from a clone. */
function isInRepo(path: string, files: RepoFiles): boolean {
  const named = files.named(nameOf(path));
  const known = knownFiles.get(named) ?? new Set(named);
  knownFiles.set(named, known);
  return known.has(path);
}

/** TypeScript names a source by its compiled name, and code may import what another app builds. */
function fileFor(path: string, files: RepoFiles): string | undefined {
  const asSource = path.replace(/(^|\/)(?:dist|lib|build|out)\/(?!.*\/(?:dist|lib|build|out)\/)/, '$1src/');
  return [path, asSource]
    .flatMap((one) => [
      ...ENDINGS.map((ending) => one + ending),
      ...['s', 'sx'].map((end) => one.replace(/\.([cm]?)js$/, `.$1t${end}`)),
    ])
    .find((candidate) => isInRepo(candidate, files));
}

/** `compilerOptions.paths`, as a function from a specifier to the paths that it may stand for. */
function aliasesOf(app: DetectedApp): (specifier: string) => string[] {
  const home = foldersInReach(app).find((dir) => app.files.has(inDir(dir, TSCONFIG))) ?? app.dir;
  const chain = tsconfigChain(inDir(home, TSCONFIG), app.files);
  const setting = (name: string) => chain.find((config) => compilerOption([config], name) !== undefined);
  const base = setting('baseUrl') ?? setting('paths');
  const folder = posix.join(parentOf(base?.path ?? ''), String(compilerOption(chain, 'baseUrl') ?? '.'));
  const aliases = Object.entries(fieldsOf(compilerOption(chain, 'paths')));
  return (specifier) =>
    aliases.flatMap(([alias, targets]) => {
      const prefix = alias.replace(/\*$/, '');
      if (prefix === alias ? specifier !== alias : !specifier.startsWith(prefix)) return [];
      return [targets].flat().map((target) =>
        posix.join(
          folder,
          String(target).replace('*', () => specifier.slice(prefix.length)),
        ),
      );
    });
}

/** The settings that tsc reads beside the app's own, and the projects that it builds first. */
function compilerInputs(app: DetectedApp): string[] {
  const own = app.ownFiles().filter((path) => /^tsconfig[^/]*\.json$/.test(path));
  return own.flatMap((name) => {
    const chain = tsconfigChain(inDir(app.dir, name), app.files);
    const references = [chain[0]?.fields.references ?? []].flat().map((entry) => String(fieldsOf(entry).path));
    const shared = chain.flatMap(({ fields }) => [fields.extends ?? []].flat().map(String));
    return [
      ...chain.map(({ path }) => path),
      ...references.map((path) => posix.join(app.dir, path.replace(/\/tsconfig[^/]*\.json$/, ''), '.')),
      ...shared.flatMap((specifier) => memberFor(specifier, app) ?? []),
    ];
  });
}

function memberFor(specifier: string, { workspace }: DetectedApp): string | undefined {
  return workspace.packages.get(/^(?:@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? '');
}

/**
 * What the app reads outside itself without a manifest saying so: relative imports, aliases, and members that it or
 * the configuration above it imports. A file brings its folder, so that its next import is covered too.
 */
export function importsOf(app: DetectedApp, runsTools: boolean): string[] {
  const { files, dir } = app;
  const own = new Set(app.ownFiles().map((path) => inDir(dir, path)));
  const above = runsTools ? foldersInReach(app).slice(1) : [];
  const configs = above
    .flatMap((folder) => SHARED_CONFIGS.map((name) => inDir(folder, name)))
    .filter((path) => files.has(path));
  const pending = new Set([...own, ...configs]);
  const resolveAlias = aliasesOf(app);
  const found = new Set(compilerInputs(app));
  for (const folder of above) found.add(memberFor(String(manifestIn(folder, files).prettier), app) ?? dir);

  for (const importer of pending) {
    if (!HOLDS_IMPORTS.test(importer) || /(?:^|\/)(?:__)?fixtures(?:__)?\//.test(importer.slice(dir.length))) continue;
    for (const [, imported, specifier = imported ?? ''] of files.text(importer)?.matchAll(SPECIFIER) ?? []) {
      const isRelative = specifier.startsWith('.');
      const member = isRelative ? undefined : memberFor(specifier, app);
      if (member && member !== app.workspace.dir) found.add(member);
      const paths = isRelative
        ? [posix.join(parentOf(importer), specifier.replace(/\?.*/, ''), '.')]
        : resolveAlias(specifier);
      const leaves = (path: string): boolean =>
        !isWithin(path, dir) || app.nested.some((at) => isWithin(path, inDir(dir, at)));
      const target = paths
        .filter(leaves)
        .map((path) => fileFor(path, files))
        .find(Boolean);
      if (!target || own.has(target)) continue;
      const isAlone = foldersAbove(dir).includes(parentOf(target)) || nameOf(target) === MANIFEST;
      found.add(isAlone ? target : parentOf(target));
      if (nameOf(target) !== MANIFEST) pending.add(target);
    }
  }
  return [...found].filter((path) => path !== dir && !own.has(path) && !foldersAbove(dir).includes(path)).sort();
}
