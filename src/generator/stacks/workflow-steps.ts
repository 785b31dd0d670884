import { foldersAbove, inDir, isWithin, parentOf, ROOT } from '../../runtime/model/paths.js';
import { fieldsOf, MANIFEST, manifestIn, workspaceOf } from '../../runtime/stacks/javascript-workspace.js';
import { captures } from '../../runtime/stacks/manifest-values.js';
import { managerOf, workspaceRoot } from '../../runtime/stacks/python-workspace.js';
import type { RepoFiles } from '../../runtime/stacks/stack.js';

interface SetupStep {
  uses?: string;
  run?: string;
  'working-directory'?: string;
  with?: Record<string, string | number | boolean | undefined>;
}

interface Toolchain {
  /** The names of the files by which an app is known to need it. `*.ext` stands for every name that ends so. */
  markers: string[];
  /** `dirs` are the folders of those apps, and never empty. */
  steps(dirs: string[], files: RepoFiles): SetupStep[];
}

const TOOL_VERSIONS = '.tool-versions';
const OLDEST_NODE = 20;
const USUAL_NODE = 24;
/** By the major version of the lockfile's format. */
const PNPM_VERSIONS: Record<string, number> = { 5: 7, 6: 8 };

/** The first file with one of these names in or above the folders. With `tool`, also asdf's file if it names that. */
function versionFile(dirs: string[], files: RepoFiles, names: string[], tool?: string): string | undefined {
  const folders = dirs.flatMap((dir) => [dir, ...foldersAbove(dir)]);
  const pins = (path: string): boolean =>
    path.endsWith(TOOL_VERSIONS)
      ? !!tool && new RegExp(`^${tool}\\s`, 'm').test(files.text(path) ?? '')
      : files.has(path);
  return folders.flatMap((folder) => [...names, TOOL_VERSIONS].map((name) => inDir(folder, name))).find(pins);
}

/** What the pattern captures in the files with these names, anywhere in the folders. */
function capturedIn(dirs: string[], files: RepoFiles, names: string[], pattern: RegExp): string[] {
  return names
    .flatMap((name) => files.named(name))
    .filter((path) => dirs.some((dir) => isWithin(path, dir)))
    .flatMap((path) => captures(files.text(path), pattern));
}

function nodeStep(dirs: string[], files: RepoFiles): SetupStep {
  const isPinned = (dir: string): boolean => {
    const { volta, engines } = manifestIn(dir, files);
    return /^[~^]?\d[^>|]*$/.test(`${fieldsOf(volta).node ?? fieldsOf(engines).node}`);
  };
  const manifest = dirs.filter(isPinned).map((dir) => inDir(dir, MANIFEST))[0];
  const file = versionFile([...dirs, ROOT], files, ['.nvmrc', '.node-version'], 'node(?:js)?') ?? manifest;
  const major = /(?:^v?|^node(?:js)?\s+|"node": *"[~^]?)(\d+)/m.exec((file && files.text(file)) ?? '')?.[1];
  // Our own runtime would not start on an older one.
  const isUsable = file && !(Number(major) < OLDEST_NODE);
  return {
    uses: 'actions/setup-node@v6',
    with: isUsable ? { 'node-version-file': file } : { 'node-version': USUAL_NODE },
  };
}

function managerStep(dir: string, files: RepoFiles): SetupStep | [] {
  const { manager } = workspaceOf(dir, files);
  const isDeclared = manifestIn(dir, files).packageManager !== undefined;
  if (manager === 'yarn' && isDeclared) return { run: 'npm install --global --force corepack' };
  if (manager === 'bun') {
    const file = versionFile([dir], files, ['.bun-version'], 'bun') ?? (isDeclared && inDir(dir, MANIFEST));
    return { uses: 'oven-sh/setup-bun@v2', ...(file && { with: { 'bun-version-file': file } }) };
  }
  // The runner has npm and Yarn 1.
  if (manager !== 'pnpm') return [];
  const [format = ''] = captures(files.text(inDir(dir, 'pnpm-lock.yaml')), /^lockfileVersion: *\D?(\d+)/gm);
  const uses = 'pnpm/action-setup@v4';
  if (!isDeclared) return { uses, with: { version: PNPM_VERSIONS[format] ?? 10 } };
  return dir === ROOT ? { uses } : { uses, with: { package_json_file: inDir(dir, MANIFEST) } };
}

function pythonSteps(dirs: string[], files: RepoFiles): SetupStep[] {
  const managers = new Set(dirs.map((dir) => managerOf(workspaceRoot(dir, files), files)));
  // uv fetches the Python that the project asks for.
  const uv = managers.delete('uv') ? [{ uses: 'astral-sh/setup-uv@v7' }] : [];
  if (managers.size === 0) return uv;
  const file = versionFile(dirs, files, ['.python-version'], 'python');
  return [
    { uses: 'actions/setup-python@v6', with: file ? { 'python-version-file': file } : { 'python-version': '3.x' } },
    ...uv,
    ...[...managers].flatMap((manager) => (manager === 'pip' ? [] : { run: `pipx install ${manager}` })),
  ];
}

const JAVA_BUILDS = ['pom.xml', 'build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'];
const JAVA_VERSION =
  /(?:<java\.version>|<maven\.compiler\.(?:release|source)>|JavaLanguageVersion\.of\(|jvmToolchain\()(\d+)/g;
const DOTNET_PROJECTS = ['*.csproj', '*.fsproj', '*.vbproj'];

const TOOLCHAINS: Toolchain[] = [
  { markers: ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt'], steps: pythonSteps },
  {
    markers: ['go.mod'],
    steps(dirs, files) {
      // The `go` line is only the oldest version that can build the module.
      const pinned = dirs
        .map((dir) => inDir(dir, 'go.mod'))
        .find((path) => /^toolchain /m.test(files.text(path) ?? ''));
      const file = versionFile(dirs, files, ['.go-version']) ?? pinned;
      return [{ uses: 'actions/setup-go@v6', with: file ? { 'go-version-file': file } : { 'go-version': 'stable' } }];
    },
  },
  {
    markers: ['Cargo.toml'],
    steps: (dirs, files) =>
      dirs.map((dir) => {
        const folder = parentOf(versionFile([dir], files, ['rust-toolchain.toml', 'rust-toolchain']) ?? ROOT);
        // The runner has rustup, which installs the toolchain that the folder's file names.
        return { run: 'rustup component add clippy rustfmt', ...(folder !== ROOT && { 'working-directory': folder }) };
      }),
  },
  {
    markers: ['Gemfile', '*.gemspec'],
    steps(dirs, files) {
      const file = versionFile(dirs, files, ['.ruby-version'], 'ruby');
      const [version = 'ruby'] = capturedIn(dirs, files, ['Gemfile'], /^ruby ["']([\d.]+)["']/gm);
      const inputs = file ? { 'working-directory': parentOf(file) } : { 'ruby-version': version };
      return [{ uses: 'ruby/setup-ruby@v1', with: inputs }];
    },
  },
  {
    markers: JAVA_BUILDS,
    steps(dirs, files) {
      const file = versionFile(dirs, files, ['.java-version'], 'java');
      // Maven's and Gradle's present versions need 17, which also builds for older ones.
      const asked = capturedIn(dirs, files, JAVA_BUILDS, JAVA_VERSION).map(Number);
      const version = asked.length > 0 ? Math.max(17, ...asked) : 21;
      const pin = file ? { 'java-version-file': file } : { 'java-version': version };
      return [{ uses: 'actions/setup-java@v5', with: { distribution: 'temurin', ...pin } }];
    },
  },
  {
    markers: [...DOTNET_PROJECTS, '*.sln', '*.slnx'],
    steps(dirs, files) {
      const file = versionFile(dirs, files, ['global.json']);
      const targets = capturedIn(dirs, files, [...DOTNET_PROJECTS, '*.props'], /[>;]net(\d+\.\d+)\b/g);
      const versions = [...new Set(targets)].map((target) => `${target}.x`).join('\n') || '10.0.x';
      return [
        { uses: 'actions/setup-dotnet@v5', with: file ? { 'global-json-file': file } : { 'dotnet-version': versions } },
      ];
    },
  },
  {
    markers: ['composer.json'],
    steps(dirs, files) {
      const file = versionFile(dirs, files, ['.php-version']);
      return [
        { uses: 'shivammathur/setup-php@v2', with: file ? { 'php-version-file': file } : { 'php-version': 'latest' } },
      ];
    },
  },
  {
    markers: ['mix.exs'],
    steps(dirs, files) {
      const file = versionFile(dirs, files, [], 'elixir');
      const inputs = file
        ? { 'version-file': file, 'version-type': 'strict' }
        : { 'otp-version': '27.x', 'elixir-version': '1.18.x' };
      return [{ uses: 'erlef/setup-beam@v1', with: inputs }];
    },
  },
  {
    markers: ['deno.json', 'deno.jsonc'],
    steps(dirs, files) {
      const file = versionFile(dirs, files, ['.dvmrc'], 'deno');
      return [{ uses: 'denoland/setup-deno@v2', ...(file && { with: { 'deno-version-file': file } }) }];
    },
  },
  {
    markers: ['*.tf'],
    steps(dirs, files) {
      const file = versionFile(dirs, files, ['.terraform-version']);
      const [version] = captures(file && files.text(file), /^(\d[\w.-]*)/g);
      // Its wrapper changes Terraform's output and exit codes.
      const inputs = { terraform_wrapper: false, ...(version && { terraform_version: version }) };
      return [{ uses: 'hashicorp/setup-terraform@v3', with: inputs }];
    },
  },
  { markers: ['justfile', 'Justfile', '.justfile'], steps: () => [{ uses: 'extractions/setup-just@v3' }] },
];

/** The steps that install what the apps in these folders need. Node is always first, since our runtime needs it. */
export function setupSteps(appDirs: string[], files: RepoFiles): SetupStep[] {
  const holding = (markers: string[]): string[] => {
    const folders = new Set(markers.flatMap((name) => files.named(name)).map(parentOf));
    // Gates run at the root, whether or not that is an app.
    return [...new Set([ROOT, ...appDirs])].filter((dir) => folders.has(dir));
  };
  const workspaces = [...new Set(holding([MANIFEST]).map((dir) => workspaceOf(dir, files).dir))];
  const steps = [
    nodeStep(workspaces, files),
    ...workspaces.flatMap((dir) => managerStep(dir, files)),
    ...TOOLCHAINS.flatMap((toolchain) => {
      const dirs = holding(toolchain.markers);
      return dirs.length > 0 ? toolchain.steps(dirs, files) : [];
    }),
  ];
  // A second use of an action would only replace what the first installed.
  const keys = steps.map((step) => step.uses ?? JSON.stringify(step));
  return steps.filter((_, index) => keys.indexOf(keys[index] as string) === index);
}
