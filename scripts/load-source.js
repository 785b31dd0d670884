import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { VERSION } from './version.js';

/** Loads TypeScript modules under `src/` as one, for the build and for tests of pure functions. */
export function loadSource(...paths) {
  const { outputFiles } = buildSync({
    stdin: {
      contents: paths.map((path) => `export * from './${path}';`).join(''),
      resolveDir: fileURLToPath(new URL('../src', import.meta.url)),
    },
    bundle: true,
    platform: 'node',
    format: 'cjs',
    mainFields: ['module', 'main'],
    define: { BUILD_ID: '"source"', VERSION: JSON.stringify(VERSION) },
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
