import type { Repo } from '../git/repo.js';
import { digestOf } from '../model/digest.js';
import type { Install } from '../model/project.js';
import { statOf, tryRead } from '../state/disk.js';
import { readMemo, writeMemo } from '../state/memo.js';
import { stampOf } from '../state/stamp.js';
import { installName, readInstallRecord } from './install-record.js';
import { readNodeModules } from './node-modules.js';
import { type Environment, type Package, plainName } from './package.js';
import { readVirtualEnv } from './virtual-env.js';

/** A package that a fresh install would lack, or would have in another form. */
export interface StrayPackage {
  name: string;
  /** Changes when it is installed in another version, or edited. */
  version: string;
  /** Its top-level import names. */
  modules: string[];
  /** It can take effect although the app does not import it. */
  isPlugin: boolean;
  /** A fresh install has it too, but here it is edited, linked or in another version. */
  isAltered: boolean;
}

interface StrayMemo {
  watched: string[];
  stamps: string;
  strays: StrayPackage[];
}

/** What a step runs or loads by name. */
const CHECKER = /lint|test|prettier|biome|^(?:ruff|black|isort|flake8|mypy|pyright|coverage|typescript|c8)$/;

/** Debuggers, shells, profilers and release tools, which people run by hand. */
const HAND_TOOL =
  /^(?:[ib]python|ptpython|ipykernel|jupyter.*|notebook|debugpy|i?pdb(?:pp)?|pudb|icecream|py-spy|snakeviz|memray|line-profiler|pre-commit|tox|nox|twine|build|sphinx|mkdocs)$/;

/** The names of what locked packages use if it is there. What a tool of the user's brought along is not there for them. */
function optionalNames(locked: Package[], strays: Package[]): Set<string> {
  const requires = new Map(strays.map((one) => [plainName(one.name), one.requires ?? []]));
  const tools = new Set([...requires.keys()].filter((name) => HAND_TOOL.test(name)));
  for (const tool of tools) for (const name of requires.get(tool) ?? []) tools.add(plainName(name));
  const optional = locked.flatMap((one) => one.optional ?? []).map(plainName);
  const forDevelopers = locked.flatMap((one) => one.forDevelopers ?? []).map(plainName);
  return new Set([
    ...optional.filter((name) => !HAND_TOOL.test(name)),
    ...forDevelopers.filter((name) => !tools.has(name)),
  ]);
}

export function readEnvironment(root: string, { environment }: Install): Environment {
  if (!environment) return { packages: [], watched: [] };
  return (environment.layout === 'venv' ? readVirtualEnv : readNodeModules)(root, environment.folders);
}

/** Tells whether these files, in whatever format, mention a package. */
export function mentionedIn(root: string, paths: string[]): (name: string) => boolean {
  const text = plainName(paths.map((path) => tryRead(`${root}/${path}`)).join());
  const words = new Set(text.split(/node-modules\/|[^\w@/-]+|(?<=\w)@/));
  return (name) => words.has(plainName(name.replace(/.* /, '')));
}

function stampsOf(root: string, paths: string[]): string {
  return paths.map((path) => stampOf(statOf(`${root}/${path}`))).join();
}

/** Holds the environment against the record of our last install, and remembers the answer. */
export function findStrays(repo: Repo, install: Install, environment?: Environment): StrayPackage[] {
  const { root } = repo;
  const record = readInstallRecord(repo, install);
  // With no record, an install comes before any pass.
  if (!record?.isComplete) return [];
  const { packages, watched } = environment ?? readEnvironment(root, install);
  const { versions, edits } = record;
  const found = packages.filter(({ place, version }) => versions[place] !== version || edits[place]);
  const isMentioned = mentionedIn(root, found.length > 0 ? install.files : []);
  const optional = optionalNames(
    packages.filter(({ place }) => place in versions),
    found,
  );
  const strays = found.map(({ name, place, version, modules, isPlugin, origin }) => {
    const isAltered = place in versions;
    const mayBeLoaded = isAltered || optional.has(plainName(name)) || isMentioned(name) || CHECKER.test(name);
    const edited = edits[place]?.map((path) => tryRead(`${root}/${path}`));
    return {
      name,
      version: digestOf([version, edited]),
      modules,
      isAltered,
      isPlugin: isPlugin || (!origin && mayBeLoaded),
    };
  });
  const paths = [...watched, ...Object.values(edits).flat()];
  const memo: StrayMemo = { watched: paths, stamps: stampsOf(root, paths), strays };
  writeMemo(repo.stateDir, `${installName(install)}-strays`, memo);
  return strays;
}

/** The packages here that our last install did not put there. While none comes or goes, it only stats their folders. */
export function strayPackages(repo: Repo, install: Install): StrayPackage[] {
  if (!install.environment) return [];
  const memo = readMemo<StrayMemo>(repo.stateDir, `${installName(install)}-strays`);
  return memo && memo.stamps === stampsOf(repo.root, memo.watched) ? memo.strays : findStrays(repo, install);
}
