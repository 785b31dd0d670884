import { foldersAbove, inDir, isWithin, nameOf, parentOf } from '../model/paths.js';
import { dependencyPaths, entriesAt, isInRepo, pathsFrom, stringsAt, valueAt } from './manifest-values.js';
import type { RepoFiles, Stack } from './stack.js';

export const CARGO_TOML = 'Cargo.toml';
const CONFIG_NAME = /^(?:Cargo\.(?:toml|lock)|\.?(?:rustfmt|clippy)\.toml|rust-toolchain(?:\.toml)?)$/;

export function cargoManifestIn(dir: string, files: RepoFiles): unknown {
  return files.data(inDir(dir, CARGO_TOML));
}

/** The folder of the workspace that the crate in `dir` belongs to, or `dir` when there is none. */
export function cargoRoot(dir: string, files: RepoFiles): string {
  const [named] = pathsFrom(dir, stringsAt(cargoManifestIn(dir, files), 'package.workspace'));
  const holdsCrate = (folder: string): boolean => {
    const workspace = valueAt(cargoManifestIn(folder, files), 'workspace');
    const covers = (key: string): boolean =>
      pathsFrom(folder, stringsAt(workspace, key)).some((path) => path !== folder && isWithin(dir, path));
    return workspace !== undefined && (covers('members') || !covers('exclude'));
  };
  return named ?? [dir, ...foldersAbove(dir)].find(holdsCrate) ?? dir;
}

/** The folders that one manifest names: members, path dependencies and patches. */
function cratesNamedIn(dir: string, files: RepoFiles): string[] {
  const manifest = cargoManifestIn(dir, files);
  const values = (data: unknown, key: string): unknown[] => entriesAt(data, key).map(([, value]) => value);
  const sources = [
    ...[manifest, valueAt(manifest, 'workspace'), ...values(manifest, 'target')].flatMap((table) =>
      ['', 'dev-', 'build-', 'dev_', 'build_'].flatMap((kind) => values(table, `${kind}dependencies`)),
    ),
    ...values(manifest, 'patch').flatMap((registry) => values(registry, '')),
    ...values(manifest, 'replace'),
  ];
  const members = stringsAt(manifest, 'workspace.members');
  const plain = members.filter((member) => !/[*?[]/.test(member));
  return [
    ...dependencyPaths(dir, [...plain, ...sources.flatMap((source) => stringsAt(source, 'path'))]),
    ...(plain.length < members.length ? files.members(dir, members, CARGO_TOML).map(parentOf) : []),
  ];
}

/** The folders of every crate that a build in `dir` may read, and of their workspaces. */
export function cargoInputs(dir: string, files: RepoFiles): string[] {
  const crates = new Set([dir]);
  for (const crate of crates) {
    if (isInRepo(crate)) crates.add(cargoRoot(crate, files));
    for (const other of cratesNamedIn(crate, files)) crates.add(other);
  }
  return [...crates].slice(1);
}

export const rust: Stack = {
  name: 'rust',
  extensions: ['.rs'],
  configFolders: ['.cargo'],
  isConfig: (path) => CONFIG_NAME.test(nameOf(path)) || path.startsWith('.cargo/'),
  unreadByInstall: {
    [CARGO_TOML]: /^(?:workspace\.)?(?:package\.(?:description|keywords|authors|categories|metadata)|lints|profile)$/,
  },
  describe(dir, files) {
    // The workspace's own members are among these, since one may lie in the folder of another app.
    const dependsOn = cargoInputs(dir, files);
    const manifests = [dir, ...dependsOn.filter(isInRepo)].map((crate) => inDir(crate, CARGO_TOML));
    return {
      dependsOn,
      packageName: stringsAt(cargoManifestIn(dir, files), 'package.name')[0],
      tools: [{ name: 'cargo' }, { name: 'rustc' }],
      install: { dir, files: [...manifests, inDir(dir, 'Cargo.lock')], installed: [] },
    };
  },
};
