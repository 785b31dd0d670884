import { ROOT } from '../../runtime/model/paths.js';
import { occurringIn } from '../git-queries.js';
import type { AppMap } from './app-map.js';
import type { Survey } from './survey.js';

const PROSE_FOLDER = /^(docs?|\.changeset|\.devcontainer|\.github|\.idea|\.vscode)\//;
const PROSE_FILE =
  /^(LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGELOG|CONTRIBUTING|CODE_OF_CONDUCT|CODEOWNERS|SECURITY)(-\w+)?(\.(md|txt|rst))?$/;

/** How code names a path at the repo's top: through `../`, or as a piece to join. */
function mentionsOf(name: string): string[] {
  return [`../${name}`, `"${name}"`, `'${name}'`, `"${name}/`, `'${name}/`];
}

/** The patterns for `inert:`, which keep prose from selecting every app. Any sign that an app reads a path rules it out. */
export async function findInertPaths(survey: Survey, dirs: string[], map: AppMap): Promise<string[]> {
  // A root app's formatter and linter go through the docs too.
  if (dirs.length === 0 || dirs.includes(ROOT)) return [];
  const inUse = [...dirs, ...dirs.flatMap(map.dependenciesOf)].map((path) => path.split('/', 1)[0]);
  const tops = new Set(survey.paths.flatMap((path) => (PROSE_FOLDER.exec(path) ?? PROSE_FILE.exec(path))?.[0] ?? []));
  const candidates = [...tops]
    .map((top) => ({ pattern: `/${top}`, name: top.replace(/\/$/, '') }))
    .filter(({ name }) => !inUse.includes(name));
  if (candidates.length === 0) return [];
  const texts = candidates.flatMap(({ name }) => mentionsOf(name));
  const mentioned = await occurringIn(survey.root, dirs, texts);
  return candidates.filter(({ name }) => !mentionsOf(name).some((text) => mentioned.has(text))).map((it) => it.pattern);
}
