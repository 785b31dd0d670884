import { posix } from 'node:path';
import { inDir } from '../../model/paths.js';
import type { Project, ToolContext } from '../../tools/javascript/tool.js';
import { compilerOption, compilerPath, projectFile, referencesOf, tsconfigChain } from '../javascript-tsconfig.js';
import { dependenciesIn, MANIFEST, manifestIn } from '../javascript-workspace.js';
import { stringsAt } from '../manifest-values.js';
import { declaredIn, foldersInReach, type Package, pathFrom } from './package.js';

function installedFolder(pkg: Package, name: string): string | undefined {
  return foldersInReach(pkg)
    .map((dir) => inDir(dir, `node_modules/${name}`))
    .find((folder) => pkg.files.has(inDir(folder, MANIFEST)));
}

function tsconfigAt(pkg: Package, path: string): Project {
  const { dir, files } = pkg;
  const file = projectFile(posix.join(dir, path, '.'));
  const chain = tsconfigChain(file, files);
  let withPackages: typeof chain | undefined;
  const { files: listed, include } = chain[0]?.fields ?? {};
  const onlyRefers =
    Array.isArray(listed) && listed.length === 0 && chain.length === 1 && [include ?? []].flat().length === 0;
  const buildInfo = compilerPath(chain, 'tsBuildInfoFile');
  return {
    emits: !onlyRefers && compilerOption(chain, 'noEmit') !== true,
    buildInfo: buildInfo && pathFrom(dir, buildInfo),
    namesFiles: chain.some(({ fields }) => /"[^"*]+\.[cm]?tsx?"/.test(JSON.stringify([fields.files, fields.include]))),
    option(name) {
      // What the generator writes must not depend on an install, so only options are taken from packages.
      withPackages ??= tsconfigChain(file, files, { get: (one) => installedFolder(pkg, one) });
      return compilerOption(withPackages, name);
    },
    references: referencesOf(chain).map((reference) => pathFrom(dir, reference)),
  };
}

export function contextOf(pkg: Package): ToolContext {
  const { files, language, mayAddTools } = pkg;
  const folders = foldersInReach(pkg);
  return {
    language,
    mayAddTools,
    rangeOf(name) {
      const dir = declaredIn(pkg, name);
      return dir && (String(dependenciesIn(dir, files)[name]) || '*');
    },
    installedVersion(name) {
      const folder = installedFolder(pkg, name);
      return folder && stringsAt(manifestIn(folder, files), 'version')[0];
    },
    settings: (names) => folders.flatMap((dir) => names.flatMap((name) => files.text(inDir(dir, name)) ?? [])),
    tsconfig: (path) => tsconfigAt(pkg, path),
  };
}
