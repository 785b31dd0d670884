import { posix } from 'node:path';
import { inDir } from '../../model/paths.js';
import type { Project, ToolContext } from '../../tools/javascript/tool.js';
import { compilerOption, compilerPath, projectFile, referencesOf, tsconfigChain } from '../javascript-tsconfig.js';
import { dependenciesIn, manifestIn } from '../javascript-workspace.js';
import { stringsAt } from '../manifest-values.js';
import { declaredIn, foldersInReach, type Package, pathFrom } from './package.js';

function tsconfigAt({ dir, files }: Package, path: string): Project {
  const chain = tsconfigChain(projectFile(posix.join(dir, path, '.')), files);
  const { files: listed, include } = chain[0]?.fields ?? {};
  const onlyRefers =
    Array.isArray(listed) && listed.length === 0 && chain.length === 1 && [include ?? []].flat().length === 0;
  const buildInfo = compilerPath(chain, 'tsBuildInfoFile');
  return {
    emits: !onlyRefers && compilerOption(chain, 'noEmit') !== true,
    buildInfo: buildInfo && pathFrom(dir, buildInfo),
    namesFiles: chain.some(({ fields }) => /"[^"*]+\.[cm]?tsx?"/.test(JSON.stringify([fields.files, fields.include]))),
    option: (name) => compilerOption(chain, name),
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
    installedVersion: (name) =>
      folders.flatMap((dir) => stringsAt(manifestIn(inDir(dir, `node_modules/${name}`), files), 'version'))[0],
    settings: (names) => folders.flatMap((dir) => names.flatMap((name) => files.text(inDir(dir, name)) ?? [])),
    tsconfig: (path) => tsconfigAt(pkg, path),
  };
}
