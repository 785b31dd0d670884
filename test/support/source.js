import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { PROJECT } from './repo.js';

/** Loads a TypeScript module under `src/`, for decisions that are pure functions and have too many cases to spawn. */
export function loadSource(path) {
  const { outputFiles } = buildSync({
    entryPoints: [join(PROJECT, 'src', path)],
    bundle: true,
    platform: 'node',
    format: 'cjs',
    mainFields: ['module', 'main'],
    define: { BUILD_ID: '"test"' },
    write: false,
  });
  const module = { exports: {} };
  new Function('module', 'exports', 'require', outputFiles[0].text)(
    module,
    module.exports,
    createRequire(import.meta.url),
  );
  return module.exports;
}
