import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { build, transform } from 'esbuild';
import { noticesFor } from './notices.js';

const MAIN = 'src/runtime/cli/main.ts';
const LAZY = { 'src/runtime/cli/engine.ts': 'engine', 'src/runtime/config/parsers.ts': 'parsers' };
const BUILD_ID_PLACEHOLDER = '__build_id__';

// esbuild makes one chunk for each set of entry points that reach a module. With the lazy parts reaching all of
// main, everything that the skip path needs lands in a single chunk.
const lazyPartsReachMain = {
  name: 'lazy-parts-reach-main',
  setup(bundler) {
    bundler.onLoad({ filter: /(cli\/engine|config\/parsers)\.ts$/ }, ({ path }) => ({
      contents: `import ${JSON.stringify(resolve(MAIN))};\n${readFileSync(path, 'utf8')}`,
      loader: 'ts',
    }));
  },
};

function nameOfChunk(output) {
  if (output.entryPoint === MAIN) return 'main';
  if (!output.entryPoint) return MAIN in output.inputs ? 'entry' : 'shared';
  if (LAZY[output.entryPoint]) return LAZY[output.entryPoint];
  throw new Error(`${output.entryPoint} is imported lazily. Reach it through ${Object.keys(LAZY).join(' or ')}`);
}

/** Writes the runtime as CommonJS files with no extension, which linters pass by and any package type can load. */
export async function buildRuntime(folder) {
  const { outputFiles, metafile } = await build({
    entryPoints: [MAIN],
    outdir: folder,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    alias: {
      // The same parser as ES modules, so that the parts we do not use are left out.
      yaml: './node_modules/yaml/browser/index.js',
      // One copy serves fast-glob too.
      picomatch: './node_modules/picomatch',
    },
    define: { BUILD_ID: JSON.stringify(BUILD_ID_PLACEHOLDER) },
    plugins: [lazyPartsReachMain],
    minify: true,
    legalComments: 'none',
    metafile: true,
    write: false,
  });
  const names = new Map(
    Object.entries(metafile.outputs).map(([path, output]) => [basename(path), nameOfChunk(output)]),
  );
  const buildId = outputFiles.reduce((hash, file) => hash.update(file.text), createHash('sha256')).digest('hex');
  for (const file of outputFiles) {
    const linked = [...names].reduce((text, [from, to]) => text.replaceAll(`"./${from}"`, `"./${to}"`), file.text);
    const { code } = await transform(linked.replaceAll(BUILD_ID_PLACEHOLDER, buildId.slice(0, 12)), {
      format: 'cjs',
      target: 'node20',
      supported: { 'dynamic-import': false },
      minify: true,
    });
    writeFileSync(join(folder, names.get(basename(file.path))), code);
  }
  writeFileSync(join(folder, 'NOTICES'), noticesFor(metafile));
}
