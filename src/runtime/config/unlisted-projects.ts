import { foldersAbove, isWithin, ROOT } from '../model/paths.js';
import { gitignoreTest } from '../model/scope.js';
import type { Snapshot } from '../model/snapshot.js';
import { stacksNamed } from '../stacks/index.js';
import { type Candidate, claimProjects, projectsIn } from './find-projects.js';
import type { Texts } from './read-at.js';
import { readManifest } from './read-manifest.js';
import { appDirOf } from './resolve-apps.js';
import { openSnapshotFiles, type SnapshotFiles } from './snapshot-files.js';

/** A folder that the generator would make an app, and that the manifest does not mention. */
export interface UnlistedProject {
  dir: string;
  file: string;
  /** The app around it, if that one's tools take in its sources. Its own scripts and dependencies are still unchecked. */
  within?: string;
}

export function findUnlisted(
  root: string,
  manifestPath: string,
  snapshot: Snapshot,
  texts: Texts,
): SnapshotFiles & { projects: UnlistedProject[] } {
  const opened = openSnapshotFiles(root, snapshot, texts);
  const { files } = opened;
  const { manifest } = readManifest(manifestPath, files.text(manifestPath) ?? '');
  const apps = new Map(Object.entries(manifest.apps ?? {}).map(([key, entry]) => [appDirOf(key), entry]));
  // A repo that declares only gates has not asked for its projects to be found.
  if (apps.size === 0) return { ...opened, projects: [] };
  const isInert = gitignoreTest(manifest.inert ?? []);
  const gateFolders = (manifest.gates ?? []).flatMap(({ cwd, manual }) => (cwd && !manual ? appDirOf(cwd) : []));
  const isUnchecked = ({ dir, file }: Candidate): boolean =>
    !isInert(file) && (dir === ROOT || !gateFolders.some((cwd) => isWithin(cwd, dir)));
  const outerApp = ({ dir, finder }: Candidate): string | undefined => {
    const outer = foldersAbove(dir).find((folder) => apps.has(folder));
    const [own] = stacksNamed([finder.stack]);
    // The tools that pair tests with sources by name walk folders. A compiler stops at another module.
    const stacks = stacksNamed(apps.get(outer ?? '')?.stack ?? []);
    return stacks.some(({ tests, extensions }) => tests && `${extensions}` === `${own?.extensions}`)
      ? outer
      : undefined;
  };
  const candidates = projectsIn(files).filter((one) => apps.has(one.dir) || isUnchecked(one));
  const { claimed } = claimProjects(candidates, files, { listed: apps });
  const projects = claimed.map((one) => ({ dir: one.dir, file: one.file, within: outerApp(one) }));
  return { ...opened, projects };
}
