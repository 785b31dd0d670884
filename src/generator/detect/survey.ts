import { openRepoFiles, readText } from '../../runtime/config/repo-files.js';
import { PHASES } from '../../runtime/model/check.js';
import { LIB_DIR, ROOT_SCRIPTS, RUNTIME_DIR, WORKFLOW } from '../../runtime/model/layout.js';
import { isNamed, isWithin, nameOf, parentOf, ROOT } from '../../runtime/model/paths.js';
import type { RepoFiles } from '../../runtime/stacks/stack.js';
import { statOf } from '../../runtime/state/disk.js';
import { isMarked } from '../disk.js';
import { listFiles, nestedWorktrees } from '../git-queries.js';

const SCRIPT_NAMES = new Set<string>([...PHASES, ...ROOT_SCRIPTS.map(nameOf)]);

const REMEMBERED_CHARACTERS = 2_000_000;

/** The repo as it would be without our files, so that a second run sees what the first one saw. */
export interface Survey {
  /** Absolute. */
  root: string;
  /** Tracked, or untracked and not ignored. Sorted. */
  paths: string[];
  untracked: Set<string>;
  /** Every folder that holds one of `paths`, at any depth, and whether a tracked file is among them. */
  folders: Map<string, boolean>;
  /** Submodules, nested repos and worktrees. */
  otherRepos: string[];
  /** The scripts, library files and workflow that we wrote, edited or not. */
  ourScripts: string[];
  runtimePaths: string[];
  files: RepoFiles;
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

function foldersHolding(paths: string[], untracked: Set<string>): Map<string, boolean> {
  const folders = new Map([[ROOT, true]]);
  for (const path of paths) {
    const isTracked = !untracked.has(path);
    const isKnown = (folder: string) => (isTracked ? folders.get(folder) : folders.has(folder));
    for (let at = parentOf(path); !isKnown(at); at = parentOf(at)) folders.set(at, isTracked);
  }
  return folders;
}

/** A detector may go through an app's sources more than once, but the whole repo's would not fit in memory. */
function textReader(root: string): (path: string) => string | undefined {
  const recent = new Map<string, string | undefined>();
  let characters = 0;
  return (path) => {
    if (recent.has(path)) return recent.get(path);
    if (characters > REMEMBERED_CHARACTERS) {
      recent.clear();
      characters = 0;
    }
    const text = readText(`${root}/${path}`);
    recent.set(path, text);
    characters += text?.length ?? 0;
    return text;
  };
}

export async function surveyRepo(root: string): Promise<Survey> {
  const [{ tracked, untracked, repos }, worktrees] = await Promise.all([listFiles(root), nestedWorktrees(root)]);
  const isOurScript = (path: string) =>
    (SCRIPT_NAMES.has(nameOf(path)) || parentOf(path) === LIB_DIR || path === WORKFLOW) && isMarked(root, path);
  const everything = [...tracked, ...untracked].sort();
  const ourScripts = new Set(everything.filter(isOurScript));
  const paths = everything.filter((path) => !ourScripts.has(path) && !isWithin(path, RUNTIME_DIR));
  const isUntracked = new Set(untracked);
  const pathsByName = groupBy(paths, nameOf);
  const onDisk = openRepoFiles(root, (name) => pathsByName.get(name) ?? paths.filter((path) => isNamed(path, name)));
  const recentText = textReader(root);
  const folders = foldersHolding(paths, isUntracked);
  // Worktrees come and go, so a folder that exists only to hold them stands for them all.

  const homeOf = (path: string) => (worktrees.includes(path) && !folders.has(parentOf(path)) ? parentOf(path) : path);
  return {
    root,
    paths,
    untracked: isUntracked,
    folders,
    otherRepos: [...new Set([...repos, ...worktrees].map(homeOf))].sort(),
    ourScripts: [...ourScripts],
    runtimePaths: everything.filter((path) => isWithin(path, RUNTIME_DIR)),
    files: {
      ...onDisk,
      has: (path) => !ourScripts.has(path) && statOf(`${root}/${path}`)?.isFile() === true,
      text: (path) => (ourScripts.has(path) ? undefined : recentText(path)),
    },
  };
}
