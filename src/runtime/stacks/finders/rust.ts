import { valueAt } from '../manifest-values.js';
import { CARGO_TOML, cargoManifestIn, cargoRoot } from '../rust.js';
import type { RepoFiles } from '../stack.js';
import type { Claim, Finder } from './finder.js';

function claims(dir: string, files: RepoFiles): Claim {
  const manifest = cargoManifestIn(dir, files);
  const isCrate = valueAt(manifest, 'package') ?? valueAt(manifest, 'workspace');
  // Fuzz targets need a nightly compiler, and have no tests.
  const isFuzzer = valueAt(manifest, 'package.metadata.cargo-fuzz');
  return isCrate && !isFuzzer && cargoRoot(dir, files) === dir ? 'app' : undefined;
}

export const rustFinder: Finder = { stack: 'rust', projectFiles: [CARGO_TOML], claims };
