import type { Stats } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { appId, ROOT_SCRIPTS } from '../model/layout.js';
import { authorship } from '../model/marker.js';
import { parentOf, ROOT } from '../model/paths.js';
import type { Project } from '../model/project.js';
import { gitignoreTest } from '../model/scope.js';
import type { Snapshot } from '../model/snapshot.js';
import { STACKS, stacksNamed } from '../stacks/index.js';
import { AppScopes } from './app-scopes.js';
import { doubtAbout } from './not-apps.js';
import type { Texts } from './read-at.js';
import { readManifest } from './read-manifest.js';
import { appDirOf, resolveApps } from './resolve-apps.js';
import { resolveGates } from './resolve-gates.js';
import { openSnapshotFiles } from './snapshot-files.js';

interface LoadedProject {
  project: Project;
  /** The files that it was made from, as they were before they were read. */
  read: Map<string, Stats | undefined>;
  /** The file names that were searched for. */
  names: string[];
  /** It also depends on folders or on other repos, so it cannot be memoised. */
  volatile: boolean;
}

/** Resolves the manifest, whose path is from the root, against the files on disk, but for `texts`. */
export function loadProject(
  root: string,
  manifestPath: string,
  disk: Snapshot,
  mainRoot?: string,
  texts?: Texts,
): LoadedProject {
  const { files, read, names } = openSnapshotFiles(root, disk, texts);
  const source = readManifest(manifestPath, files.text(manifestPath) ?? '');
  const { manifest } = source;
  const entries = Object.entries(manifest.apps ?? {});
  if (entries.length > 0 && parentOf(manifestPath) !== ROOT) {
    throw source.errorAt(
      ['apps'],
      'apps belong in the snuff.yaml at the top of the git repo. Run git init here, or move them',
    );
  }

  const appDirs = entries.map(([key]) => appDirOf(key));
  const rootStacks = stacksNamed(entries[appDirs.indexOf(ROOT)]?.[1].stack ?? []);
  const isRootAppCode = (path: string): boolean => rootStacks.some((stack) => stack.extensions.includes(extname(path)));
  const testsAreRepoCheck =
    rootStacks.length > 0 &&
    files.has('tests/run') &&
    !disk.entries({ path: 'tests' }).some((entry) => isRootAppCode(entry.path));
  const authorOf = (path: string): string => authorship(files.text(path) ?? '');
  const inert = manifest.inert ?? [];
  const rootScripts = entries.length > 0 ? ROOT_SCRIPTS.filter((path) => authorOf(path) !== 'foreign') : [];
  const gates = resolveGates(root, dirname(join(root, manifestPath)), source, appDirs.map(appId), mainRoot);
  const scopes = new AppScopes({ appDirs, inert, rootScripts, testsAreRepoCheck });
  const apps = resolveApps({ source, scopes, files, gates });

  const isInert = gitignoreTest(inert);
  const inUse = STACKS.filter((stack) => apps.some((app) => app.stacks.includes(stack.name)));
  const members = new Set(inUse.flatMap((stack) => stack.workspaceMembers?.(files) ?? []));
  for (const dir of appDirs) members.delete(dir);
  const isEdited = (name: string): boolean => authorOf(`bin/${name}`) !== 'ours';
  return {
    project: {
      manifest: manifestPath,
      apps,
      gates,
      inert,
      jobs: manifest.defaults?.jobs,
      unlisted: [...members].filter((dir) => dir !== ROOT && !isInert(`${dir}/`) && !doubtAbout(dir)),
      repoCheck: files.has('bin/_root-tests')
        ? { edited: isEdited('_root-tests'), changedEdited: isEdited('_root-changed') }
        : undefined,
      stop: manifest.stop,
    },
    read,
    names: [...names].sort(),
    volatile: testsAreRepoCheck || Boolean(manifest.include?.length || manifest.gates?.some((gate) => gate.each)),
  };
}
