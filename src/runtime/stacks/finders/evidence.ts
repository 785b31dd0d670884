import { foldersAbove, inDir, isWithin, nameOf, parentOf, ROOT, relativeTo } from '../../model/paths.js';
import { dependenciesIn, fieldsOf, MANIFEST, manifestIn } from '../javascript-workspace.js';
import { stringsAt, valueAt } from '../manifest-values.js';
import type { RepoFiles } from '../stack.js';

/** Whether a workspace member is published, or has tests of its own. `file` is its project file. */
export function standsAlone(dir: string, file: string, files: RepoFiles): boolean {
  if (nameOf(file) !== MANIFEST) return nameOf(file) === 'go.mod' || !!valueAt(files.data(file), 'build-system');
  const manifest = manifestIn(dir, files);
  const isTested = stringsAt(manifest, 'scripts.test').some((script) => !script.includes('no test specified'));
  const isCheckedSuite =
    /^tests?$/.test(nameOf(dir)) && ['lint', 'typecheck'].some((name) => valueAt(manifest, `scripts.${name}`));
  return isTested || isCheckedSuite || (!manifest.private && !!manifest.version);
}

/** Whether the project file only tells a resolver about one folder of the package around it. */
export function isStub(dir: string, file: string, files: RepoFiles): boolean {
  if (nameOf(file) !== MANIFEST) return false;
  const manifest = manifestIn(dir, files);
  const isExportedBy = (at: string): boolean => `./${relativeTo(at, dir)}` in fieldsOf(manifestIn(at, files).exports);
  if (!manifest.scripts && !manifest.dependencies && foldersAbove(dir).some(isExportedBy)) return true;
  const hasNoEntry = !['main', 'exports', 'bin'].some((key) => key in manifest);
  const pointsOut = stringsAt(manifest, 'main').some((path) => path.includes('../'));
  const isBare =
    (!manifest.name || pointsOut || (hasNoEntry && 'type' in manifest && !manifest.version)) &&
    !manifest.scripts &&
    Object.keys(dependenciesIn(dir, files)).length === 0;
  return isBare && foldersAbove(dir).some((at) => at !== ROOT && files.has(inDir(at, MANIFEST)));
}

/** Whether it is a tool with no tests, kept in a folder for such by the project around it. */
export function isHelper(dir: string, file: string, files: RepoFiles): boolean {
  const shelf = foldersAbove(dir).find((at) => /^(?:tools|scripts|ci)$/.test(nameOf(at)));
  const isAround = (name: string): boolean =>
    !!shelf && files.named(name).some((path) => parentOf(path) === parentOf(shelf));
  const hasProjectAround = nameOf(file).endsWith('proj') ? ['*.sln', '*.slnx'].some(isAround) : isAround(nameOf(file));
  return (
    hasProjectAround &&
    !files.named('*').some((path) => isWithin(path, dir) && /test|spec/i.test(path.slice(dir.length)))
  );
}
