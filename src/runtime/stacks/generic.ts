import { inDir, isNamed, isWithin, nameOf, parentOf } from '../model/paths.js';
import type { Toolchain } from '../model/project.js';
import { cautiousTraits } from '../model/traits.js';
import { type Ecosystem, ROWS, wordsIn } from './ecosystems.js';
import { captures, dependencyPaths, isInRepo } from './manifest-values.js';
import type { RepoFiles, Stack } from './stack.js';

const CLIMBING_PATH = /(?<![\w.-])(?<!\w\/)(\.\.(?:\/[\w.@+-]+)*)(?![\w.])/g;
/** The programs that the generator writes into steps. */
const PROGRAM =
  /^(?:mvnw?|gradlew?|dotnet|php(?:unit|_syntax)?|composer|mix|deno|cmake|ctest|terraform|tofu|make|just)$|^vendor\//;

export function manifestsUnder(dir: string, { manifests }: Ecosystem, files: RepoFiles): string[] {
  return wordsIn(manifests).flatMap((name) => files.named(name).filter((path) => isWithin(path, dir)));
}

/** Without comments, and with the slashes that .NET writes backwards turned round. */
export function manifestText(path: string, files: RepoFiles): string {
  return (files.text(path) ?? '').replace(/<!--[\s\S]*?-->|^\s*(?:#|\/\/).*/gm, '').replaceAll('\\', '/');
}

/** What the app's manifests name outside it, and what the manifests there name in turn. */
function dependenciesOf(dir: string, row: Ecosystem, files: RepoFiles): string[] {
  const isManifest = (path: string): boolean => wordsIn(row.manifests).some((name) => isNamed(path, name));
  const found = new Set([dir]);
  for (const folder of found) {
    const isAround = (path: string): boolean => path !== dir && isWithin(dir, path);
    for (const manifest of isAround(folder) ? [] : manifestsUnder(folder, row, files)) {
      for (const path of dependencyPaths(parentOf(manifest), captures(manifestText(manifest, files), CLIMBING_PATH))) {
        const target = isManifest(path) && !isAround(parentOf(path)) ? parentOf(path) : path;
        // A path may be meant from a build folder, so outside the repo only a project counts.
        const isProject = (): boolean => isManifest(path) || files.has(inDir(path, row.manifests));
        if (!isWithin(target, dir) && (isInRepo(path) || isProject())) found.add(target);
      }
    }
  }
  return [...found].slice(1);
}

function describe(dir: string, row: Ecosystem, files: RepoFiles): Toolchain {
  const manifests = manifestsUnder(dir, row, files);
  const [lockfile, folder] = (row.install ?? []).map((name) => inDir(dir, name));
  // A task runner's file is scanned as any script is. As a file of the install, the programs that it calls count too.
  const runsTasks = !row.modules;
  return {
    dependsOn: runsTasks ? [] : dependenciesOf(dir, row, files),
    tools: row.tools.map((call) => {
      const [name = '', ...versionArgs] = wordsIn(call);
      return name === call ? { name } : { name, versionArgs };
    }),
    install:
      folder || runsTasks
        ? { dir, files: manifests.concat(lockfile ?? []), installed: folder ? [folder] : [] }
        : undefined,
  };
}

/** Their steps take no paths, and share build folders, so they keep their order. */
export const GENERIC_STACKS = ROWS.map(
  ([name, row]): Stack => ({
    name,
    extensions: wordsIn(row.extensions).map((extension) => `.${extension}`),
    products: wordsIn(row.products),
    isConfig: (path) => wordsIn(row.manifests).some((manifest) => isNamed(path, manifest)),
    describe: (dir, files) => describe(dir, row, files),
    traitsOfCall(words, step) {
      const program = words.find((word) => !/^(?:env|sh)$|=/.test(word)) ?? '';
      const isKnown = PROGRAM.test(program) || PROGRAM.test(nameOf(program));
      return isKnown ? [{ ...cautiousTraits(step), measuresCoverage: false }] : undefined;
    },
  }),
);
