import { PNPM_WORKSPACE } from '../../../runtime/model/layout.js';
import { foldersAbove, inDir } from '../../../runtime/model/paths.js';
import { languageOf, onlyListsMembers } from '../../../runtime/stacks/finders/javascript.js';
import type { Manager } from '../../../runtime/stacks/javascript-steps/package.js';
import {
  dependenciesIn,
  fieldsOf,
  LOCKFILES,
  type ManagerName,
  manifestIn,
  type Workspace,
} from '../../../runtime/stacks/javascript-workspace.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';

export interface ChosenManager extends Manager {
  why: string;
  /** pnpm would otherwise install the workspace above, which does not list this package. */
  standsApart: boolean;
  lockfiles: string[];
}

function chooseUnnamed(workspace: Workspace, files: RepoFiles, mayAddTools: boolean): [ManagerName, string] {
  const folders = [workspace.dir, ...workspace.members];
  const scriptsOf = (dir: string): Record<string, unknown> => fieldsOf(manifestIn(dir, files).scripts);
  const scripts = folders.flatMap((dir) => Object.values(scriptsOf(dir))).join('\n');
  const called = /(?:^|\s)(npm|pnpm|yarn|bun) (?!publish)/.exec(scripts)?.[1] as ManagerName | undefined;
  if (called) return [called, 'its scripts call it'];
  const ranges = folders.flatMap((dir) => Object.values(dependenciesIn(dir, files)));
  if (ranges.some((range) => /^(?:workspace|catalog):/.test(String(range)))) {
    return ['bun', 'there is no lockfile, and npm cannot read its version ranges'];
  }
  const isBare = (dir: string): boolean =>
    languageOf(dir, files) === 'typescript' &&
    !onlyListsMembers(dir, files) &&
    !Object.keys(scriptsOf(dir)).some((name) => /^test[:-]/.test(name)) &&
    /^undefined$|no test specified/.test(String(scriptsOf(dir).test));
  return [mayAddTools && folders.some(isBare) ? 'bun' : 'npm', 'there is no lockfile; this is the default'];
}

function readManager(workspace: Workspace, files: RepoFiles, mayAddTools: boolean): ChosenManager {
  const here = (name: string): string => inDir(workspace.dir, name);
  const [name, why] = workspace.manager
    ? [workspace.manager, 'its lockfile or manifest names it']
    : chooseUnnamed(workspace, files, mayAddTools);
  const isBerry =
    name === 'yarn' &&
    (files.has(here('.yarnrc.yml')) ||
      /^yarn@(?!1\.)/.test(String(manifestIn(workspace.dir, files).packageManager)) ||
      /^__metadata:/m.test(files.text(here('yarn.lock')) ?? ''));
  return {
    name,
    why,
    isBerry,
    isPlugAndPlay: isBerry && (fieldsOf(files.data(here('.yarnrc.yml'))).nodeLinker ?? 'pnp') === 'pnp',
    standsApart:
      name === 'pnpm' &&
      !files.has(here(PNPM_WORKSPACE)) &&
      foldersAbove(workspace.dir).some((above) => files.has(inDir(above, PNPM_WORKSPACE))),
    lockfiles: Object.entries(LOCKFILES).flatMap(([lockfile, owner]) => (owner === name ? [lockfile] : [])),
  };
}

const managers = new WeakMap<Workspace, ChosenManager>();

/** One answer for the whole workspace, whose members share an install. */
export function managerOf(workspace: Workspace, files: RepoFiles, mayAddTools: boolean): ChosenManager {
  const manager = managers.get(workspace) ?? readManager(workspace, files, mayAddTools);
  managers.set(workspace, manager);
  return manager;
}
