import { extname } from 'node:path';
import { doubtAbout } from '../../runtime/config/not-apps.js';
import { foldersAbove, parentOf, ROOT } from '../../runtime/model/paths.js';
import { wordsIn } from '../../runtime/stacks/ecosystems.js';
import { groupBy, type Survey } from '../detect/survey.js';

/** What has no stack: its project files, and the extensions that give it away where it has none. */
const UNKNOWN: Record<string, [projectFiles: string, extensions?: string]> = {
  Bazel: ['MODULE.bazel WORKSPACE WORKSPACE.bazel'],
  Meson: ['meson.build'],
  Autotools: ['configure.ac'],
  Zig: ['build.zig', 'zig'],
  Haskell: ['*.cabal stack.yaml cabal.project', 'hs'],
  Dart: ['pubspec.yaml', 'dart'],
  Scala: ['build.sbt build.sc build.mill', 'scala'],
  Clojure: ['deps.edn project.clj', 'clj'],
  Erlang: ['rebar.config', 'erl'],
  Gleam: ['gleam.toml', 'gleam'],
  OCaml: ['dune-project', 'ml'],
  Elm: ['elm.json', 'elm'],
  Julia: ['Project.toml', 'jl'],
  R: ['*.Rproj NAMESPACE', 'R'],
  Perl: ['Makefile.PL Build.PL cpanfile dist.ini', 'pm pl'],
  Lua: ['*.rockspec', 'lua'],
  Nim: ['*.nimble', 'nim'],
  Crystal: ['shard.yml', 'cr'],
  D: ['dub.json dub.sdl'],
  Fortran: ['fpm.toml', 'f90'],
  Solidity: ['foundry.toml', 'sol'],
  'C or C++': ['', 'c cc cpp cxx'],
  Java: ['build.xml', 'java'],
  PHP: ['', 'php'],
  Shell: ['', 'sh bash'],
};

/** Fewer are helper scripts. */
const FEWEST_FILES = 3;

/** The language of most of the code that no app's stack knows, if that is most of the code. */
function mainLanguage(paths: string[], known: Set<string>): string | undefined {
  const languages = new Map(
    Object.entries(UNKNOWN).flatMap(([name, [, extensions]]) => wordsIn(extensions).map((one) => [`.${one}`, name])),
  );
  const code = paths.filter((path) => known.has(extname(path)) || languages.has(extname(path)));
  const own = code.filter((path) => !doubtAbout(parentOf(path)));
  const groups = groupBy(own, (path) => (known.has(extname(path)) ? '' : `${languages.get(extname(path))}`));
  return [...groups].find(
    ([name, group]) => name && group.length >= FEWEST_FILES && group.length * 2 > own.length,
  )?.[0];
}

/**
 * The projects of toolchains that we cannot run, each at its top. `driven` are the apps whose task runner may well run
 * them, and `known` the extensions of every app's code.
 */
export function unknownProjects(
  { files, paths }: Survey,
  driven: string[],
  known: Set<string>,
): { dir: string; name: string }[] {
  const isDriven = (dir: string): boolean => [dir, ...foldersAbove(dir)].some((folder) => driven.includes(folder));
  const projects = Object.entries(UNKNOWN).flatMap(([name, [projectFiles]]) => {
    const dirs = new Set(wordsIn(projectFiles).flatMap(files.named).map(parentOf));
    const tops = [...dirs].filter((dir) => !foldersAbove(dir).some((folder) => dirs.has(folder)));
    return tops.filter((dir) => !doubtAbout(dir) && !isDriven(dir)).map((dir) => ({ dir, name }));
  });
  const main = projects.length === 0 && driven.length === 0 ? mainLanguage(paths, known) : undefined;
  return main ? [{ dir: ROOT, name: main }] : projects;
}
