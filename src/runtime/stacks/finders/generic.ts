import { foldersAbove, inDir, isWithin, nameOf, parentOf } from '../../model/paths.js';
import { type Ecosystem, type EcosystemName, ROWS, wordsIn } from '../ecosystems.js';
import { manifestsUnder, manifestText } from '../generic.js';
import { captures, pathsFrom } from '../manifest-values.js';
import type { RepoFiles } from '../stack.js';
import { type Claim, type Finder, PART } from './finder.js';

/** With one of these, a folder has a build of its own, whatever is around it. */
const STANDS_ALONE = 'settings.gradle settings.gradle.kts phpunit.xml phpunit.xml.dist';

function hasAny(dir: string, names: string, files: RepoFiles): boolean {
  return wordsIn(names).some((name) => files.has(inDir(dir, name)));
}

/** Whether a build further up takes this folder in. */
function isModule(dir: string, row: Ecosystem, files: RepoFiles): boolean {
  const above = foldersAbove(dir);
  return manifestsUnder('.', row, files).some((path) => {
    const top = parentOf(path);
    if (!above.includes(top)) return false;
    const listed = captures(manifestText(path, files), row.modules as RegExp);
    if (listed.includes('') && hasAny(dir, STANDS_ALONE, files)) return false;
    // Maven's archetypes and invoker tests keep projects among the sources.
    return pathsFrom(top, path.endsWith('pom.xml') ? [...listed, 'src'] : listed).some((at) => isWithin(dir, at));
  });
}

/** Where both builds are kept, the one with a wrapper is the app, or else Maven's. */
function prefersGradle(dir: string, files: RepoFiles): boolean {
  return !hasAny(dir, 'pom.xml', files) || (hasAny(dir, 'gradlew', files) && !hasAny(dir, 'mvnw', files));
}

/** Project files that only serve another toolchain, or a registry. */
const CLAIMS: { [name in EcosystemName]?: (dir: string, files: RepoFiles) => Claim } = {
  maven: (dir, files) => (prefersGradle(dir, files) ? undefined : 'app'),
  gradle(dir, files) {
    if (nameOf(dir) === 'android' && hasAny(parentOf(dir), 'package.json pubspec.yaml', files)) return PART;
    // It only hands the library around it to Android's build.
    if (
      /externalNativeBuild/.test(`${files.text(inDir(dir, 'build.gradle'))}`) &&
      hasAny(parentOf(dir), 'CMakeLists.txt', files)
    )
      return PART;
    return prefersGradle(dir, files) && nameOf(dir) !== 'buildSrc' ? 'app' : undefined;
  },
  php: (dir, files) => (files.named('*.php').some((path) => isWithin(path, dir)) ? 'app' : undefined),
  deno: (dir, files) => (hasAny(dir, 'package.json', files) && !hasAny(dir, 'deno.lock', files) ? undefined : 'app'),
  cmake(dir, files) {
    const drivers = [dir, ...foldersAbove(dir)].flatMap((at) =>
      wordsIn('pyproject.toml setup.py package.json Cargo.toml build.gradle build.gradle.kts pubspec.yaml').map(
        (name) => files.text(inDir(at, name)),
      ),
    );
    if (/cmake|scikit.build|flutter/i.test(`${drivers}`)) return PART;
    return /^\s*project\s*\(/im.test(`${files.text(inDir(dir, 'CMakeLists.txt'))}`) ? 'app' : undefined;
  },
};

/** A task runner's file is often only a helper, which the generator alone judges. */
export const GENERIC_FINDERS = ROWS.filter(([, row]) => row.modules).map(
  ([stack, row]): Finder => ({
    stack,
    projectFiles: wordsIn(row.manifests),
    claims: (dir, files) => (isModule(dir, row, files) ? undefined : CLAIMS[stack] ? CLAIMS[stack](dir, files) : 'app'),
  }),
);
