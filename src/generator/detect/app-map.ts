import { readText } from '../../runtime/config/repo-files.js';
import { scriptFolders, TOOL_FOLDERS } from '../../runtime/model/layout.js';
import { foldersAbove, inDir, parentOf, ROOT, relativeTo } from '../../runtime/model/paths.js';
import { stacksNamed } from '../../runtime/stacks/index.js';
import { isInRepo } from '../../runtime/stacks/manifest-values.js';
import { harmIn } from '../checks/harm.js';
import { takeInventory } from '../checks/inventory.js';
import type { DetectionContext } from '../stacks/detector.js';
import type { FoundApp } from './find-apps.js';
import { groupBy, type Survey } from './survey.js';

/** Which app holds which path, and which app needs which. */
export interface AppMap extends DetectionContext {
  /** The paths that the app's manifests name as dependencies. */
  dependenciesOf(dir: string): string[];
}

const OUTSIDE = '';

function innermostOf(dirs: string[]): (path: string) => string {
  const known = new Map(dirs.map((dir) => [dir, dir]));
  const lookUp = (path: string): string => {
    const owner = known.get(path) ?? (path === ROOT ? OUTSIDE : lookUp(parentOf(path)));
    known.set(path, owner);
    return owner;
  };
  return lookUp;
}

/** `setAside` holds the projects that the user does not want checked; an app around one leaves it out. */
export function mapApps(survey: Survey, apps: FoundApp[], setAside: string[], mayAddTools: boolean): AppMap {
  const dirs = apps.map(({ dir }) => dir);
  const holderOf = innermostOf([...dirs, ...setAside]);
  const appAround = innermostOf(dirs);
  const ownerOf = (path: string) => appAround(path) || undefined;
  const pathsByHolder = groupBy(survey.paths, (path) => holderOf(parentOf(path)));
  const nested = new Set([...dirs, ...setAside, ...survey.otherRepos].filter((dir) => dir !== ROOT).sort());
  const nestedByHolder = groupBy(
    nested,
    (dir) => foldersAbove(dir).find((at) => at === ROOT || nested.has(at)) ?? ROOT,
  );
  const dependencies = new Map(
    apps.map(({ dir, stacks }) => [
      dir,
      stacksNamed(stacks).flatMap((stack) => stack.describe(dir, survey.files).dependsOn.filter(isInRepo)),
    ]),
  );
  const edges = [...dependencies].flatMap(([from, paths]) => paths.map((path) => ({ from, to: appAround(path) })));
  const edgesByTarget = groupBy(edges, ({ to }) => to);
  const ownFiles = new Map(
    dirs.map((dir) => {
      const isLitter = (path: string) =>
        survey.untracked.has(path) && TOOL_FOLDERS.some((name) => path.startsWith(inDir(dir, `${name}/`)));
      const paths = (pathsByHolder.get(dir) ?? []).filter((path) => !isLitter(path));
      return [dir, paths.map((path) => relativeTo(dir, path))];
    }),
  );
  const filesOf = (dir: string): string[] => ownFiles.get(dir) ?? [];
  const isNew = (dir: string, code: RegExp): boolean => {
    // Once the app has scripts they tell, so that committing its code changes nothing.
    const scripts = scriptFolders(dir)
      .flatMap((folder) => ['format', 'lint', 'build'].map((step) => `${folder}/${step}`))
      .filter((path) => survey.ourScripts.includes(path));
    if (scripts.length > 0)
      return !scripts.some((path) => /changed_file| --gradual/.test(readText(`${survey.root}/${path}`) ?? ''));
    return filesOf(dir).every((path) => !code.test(path) || survey.untracked.has(inDir(dir, path)));
  };
  return {
    root: survey.root,
    files: survey.files,
    mayAddTools,
    inventory: takeInventory(survey, dirs),
    harmIn: (run, cwd) => harmIn(run, cwd, survey),
    ownerOf,
    filesOf,
    isNew,
    nestedIn: (dir) => (nestedByHolder.get(dir) ?? []).map((path) => relativeTo(dir, path)),
    dependenciesOf: (dir) => dependencies.get(dir) ?? [],
    dependentsOf: (dir) => [...new Set(edgesByTarget.get(dir)?.map(({ from }) => from))].filter((at) => at !== dir),
  };
}
