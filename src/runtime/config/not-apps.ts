import { foldersAbove, nameOf, parentOf, ROOT } from '../model/paths.js';

const TESTS = /^_*(tests?|specs?)_*$/i;
const RELEASE = 'a wrapper for a release';

/** Folder names under which a project file is rarely an app of the repo's own. A `/` stands for "holds the project". */
const KINDS: [why: string, name: RegExp][] = [
  ['a fixture', /^_*((.+[-_])?(fixtures?|test[-_]?data|snapshots|mocks)|tests?|specs?)_*\/?$/i],
  [
    'a template',
    /^_*(.+[-_]template|templates?|boilerplates?|skeletons?|scaffolds?)_*\/?$|^template[-_]|^starters\/|\{\{/i,
  ],
  [
    'an example',
    /^_*(.+[-_])?(examples?|samples|demos?)\/?$|^(samples?|tutorials)\/?$|^examples?[-_]|^(listings|snippets)\//i,
  ],
  ['a playground', /^(.+[-_])?playgrounds?\/?$|^sandbox(es)?\//i],
  ['a benchmark', /^(bench(es|marks?)?|perf(ormance)?[-_]test(s|ing))\/?$/i],
  ["someone else's code", /^(node_modules|bower_components|vendor|vendored|third[-_]?party|Pods|Carthage)\/?$/i],
  [RELEASE, /(^|-)(darwin|linux|win32|windows|\w+bsd|android)-(x64|ia32|arm|arm64)(-\w+)?\/?$|^packaging\//],
  ['build output', /^(dist|target)\/?$/],
  ['in a hidden folder', /^\./],
];

const kindOf = (name: string): string | undefined => KINDS.find(([, pattern]) => pattern.test(name))?.[0];

/** The doubt that the folders around `dir` cast on it, the outermost first. */
function doubtsAround(dir: string): [folder: string, why: string][] {
  return foldersAbove(dir)
    .slice(0, -1)
    .reverse()
    .flatMap((folder) => {
      const why = kindOf(`${nameOf(folder)}/`);
      return why ? [[folder, why]] : [];
    });
}

/** Why the project in `dir` is probably not an app, going by its path alone. */
export function doubtAbout(dir: string): string | undefined {
  if (dir === ROOT) return undefined;
  if (/^docs\/[^/]+\//.test(dir)) return 'an example';
  return doubtsAround(dir)[0]?.[1] ?? (parentOf(dir) === 'apps' ? undefined : kindOf(nameOf(dir)));
}

/** Whether it may be a product or a test suite that only has an unlucky name, as `packages/templates` and `tests/e2e` do. */
export function mayBeMisjudged(dir: string): boolean {
  const around = doubtsAround(dir);
  // Deeper down, such a folder holds what the tests of one package work on.
  if (around.length === 0) return kindOf(nameOf(dir)) !== RELEASE;
  return around.every(([folder]) => TESTS.test(folder)) && !kindOf(nameOf(dir));
}
