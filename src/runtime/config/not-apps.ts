import { parentOf, ROOT } from '../model/paths.js';

/** Folder names under which a project file is rarely an app of the repo's own. */
const KINDS: [why: string, name: RegExp][] = [
  ['a fixture', /^_*(.+[-_])?(fixtures?|test[-_]?data|snapshots|mocks)_*$|^_*(tests?|specs?)_*$/i],
  ['a template', /^_*(templates?|boilerplates?|skeletons?|scaffolds?)_*$|^template[-_]|\{\{/i],
  ['an example', /^_*(examples?|samples?)$/i],
  ["someone else's code", /^(node_modules|bower_components|vendor|vendored|third[-_]?party|Pods|Carthage)$/i],
  ['a wrapper for a release', /(^|-)(darwin|linux|win32|windows|\w+bsd|android)-(x64|ia32|arm|arm64)(-\w+)?$/],
  ['build output', /^(dist|target)$/],
  ['in a hidden folder', /^\./],
];

/** Why the project in `dir` is probably not an app, going by its path alone. */
export function doubtAbout(dir: string): string | undefined {
  if (dir === ROOT) return undefined;
  // A folder that is itself named so may well be a product.
  if (parentOf(dir).split('/').includes('packaging')) return 'a wrapper for a release';
  for (const name of dir.split('/')) {
    const kind = KINDS.find(([, pattern]) => pattern.test(name));
    if (kind) return kind[0];
  }
  return undefined;
}
