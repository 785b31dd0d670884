import { dirname } from 'node:path';
import { statOf } from '../state/disk.js';
import { stampOf } from '../state/stamp.js';

const SELECTOR_FILES = [
  ...['python', 'ruby', 'node', 'go', 'swift', 'bun'].map((language) => `.${language}-version`),
  '.tool-versions',
  '.nvmrc',
  'mise.toml',
  '.mise.toml',
  'mise.local.toml',
  '.mise.local.toml',
  '.config/mise/config.toml',
  'rust-toolchain',
  'rust-toolchain.toml',
];

// Where version managers keep their default and their installs, under their own folder.
const MANAGER_STATE = ['version', 'versions', 'installs', 'settings.toml', 'toolchains', 'config.json'];

// With no link from xcode-select, macOS falls back on an Xcode in /Applications, and then on the command line tools.
const XCODE_STATE = [
  'var/db/xcode_select_link',
  'var/db/xcode_select_link/../Info.plist',
  'Applications',
  'Applications/Xcode.app/Contents/Info.plist',
  'Applications/Xcode-beta.app/Contents/Info.plist',
  'Library/Developer/CommandLineTools/usr/bin',
  'Library/Developer/Toolchains',
];

// DEVELOPER_DIR names an Xcode, its Developer folder, or the command line tools.
const DEVELOPER_DIR_STATE = ['Contents/Info.plist', '../Info.plist', 'usr/bin'];

const SELECTOR_VARIABLE =
  /^(RUSTUP_|ASDF_|MISE_|VOLTA_|COREPACK_|SWIFTLY_|GOTOOLCHAIN$|DEVELOPER_DIR$|TOOLCHAINS$)|ENV_(VERSION|ROOT)$/;

/** A program whose own file stays the same when the version that it runs changes. */
export function isShim(path: string, realPath: string): boolean {
  const isXcodeStub = process.platform === 'darwin' && path.startsWith('/usr/bin/');
  return (
    isXcodeStub || /\/shims\/|corepack|volta|swiftly|mise$/.test(path + realPath) || !!statOf(`${dirname(path)}/rustup`)
  );
}

/** Everything that a version manager consults, so that its answer can be memoised. */
export class VersionSelectors {
  private readonly byFolder = new Map<string, string>();
  private readonly byShimFolder = new Map<string, string>();
  private variables: string | undefined;

  constructor(private readonly systemRoot = '') {}

  private stampsIn(folder: string, names: string[]): string {
    return names.map((name) => stampOf(statOf(`${folder}/${name}`))).join('');
  }

  private above(folder: string): string {
    if (!this.byFolder.has(folder)) {
      const outer = folder === dirname(folder) ? '' : this.above(dirname(folder));
      this.byFolder.set(folder, this.stampsIn(folder, SELECTOR_FILES) + outer);
    }
    return this.byFolder.get(folder) as string;
  }

  private managerState(shimFolder: string): string {
    const { HOME: home = '', RUSTUP_HOME: rustup = `${home}/.rustup`, DEVELOPER_DIR: xcode } = process.env;
    if (!this.byShimFolder.has(shimFolder)) {
      const stamps = [
        this.above(home || '/'),
        this.stampsIn(dirname(shimFolder), [...MANAGER_STATE, 'tools/user/platform.json']),
        this.stampsIn(rustup, [...MANAGER_STATE, 'tmp', 'downloads']),
        this.stampsIn(home, ['.cache/node/corepack/lastKnownGood.json']),
        this.stampsIn(this.systemRoot, XCODE_STATE),
        xcode ? this.stampsIn(xcode, DEVELOPER_DIR_STATE) : '',
      ];
      this.byShimFolder.set(shimFolder, stamps.join());
    }
    return this.byShimFolder.get(shimFolder) as string;
  }

  /** Changes whenever the shim at `path`, run in `cwd`, could pick another version. */
  stateOf(path: string, cwd: string): string {
    this.variables ??= Object.keys(process.env)
      .flatMap((name) => (SELECTOR_VARIABLE.test(name) ? `${name}=${process.env[name]}` : []))
      .join();
    // A manager set to "system" falls through to the next program of that name on PATH.
    const name = path.slice(path.lastIndexOf('/') + 1);
    const others = (process.env.PATH ?? '').split(':').map((folder) => this.stampsIn(folder, [name]));
    return [this.variables, this.managerState(dirname(path)), this.above(cwd), others.join('')].join();
  }
}
