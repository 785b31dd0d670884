import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { build } from 'esbuild';
import { minifyAgain } from './minify.js';
import { noticesFor } from './notices.js';
import { STAMP, VERSION } from './version.js';

/** The runtime's files, in the order in which a command comes to need them. */
const PARTS = {
  main: 'src/runtime/launch/main.ts',
  core: 'src/runtime/cli/route.ts',
  scanner: 'src/runtime/reach/scanner.ts',
  engine: 'src/runtime/cli/engine.ts',
  commands: 'src/runtime/cli/commands.ts',
  parsers: 'src/runtime/config/parsers.ts',
};
const BUILD_ID_PLACEHOLDER = '__build_id__';
const OPTIONS = { bundle: true, platform: 'node', target: 'node20', minify: true, legalComments: 'none', write: false };

const sourcePlugin = {
  name: 'source',
  setup(bundler) {
    // esbuild makes one chunk for each set of entry points that reach a module. With each part reaching the one
    // before it, a module lands with the first part that needs it.
    bundler.onLoad({ filter: /(route|scanner|engine|commands|parsers)\.ts$/ }, ({ path }) => {
      const sources = Object.values(PARTS).map((source) => resolve(source));
      const earlier = sources[sources.indexOf(path) - 1];
      return earlier && { contents: `import ${JSON.stringify(earlier)};${readFileSync(path, 'utf8')}`, loader: 'ts' };
    });
    // The library spells its WebAssembly as a list of numbers, which is twice the size and slow to parse.
    bundler.onLoad({ filter: /xxhash-wasm\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(
        /new Uint8Array\((\[[\d,]+\])\)/,
        (_, bytes) => `Buffer.from("${Buffer.from(JSON.parse(bytes)).toString('base64')}","base64")`,
      ),
    }));
  },
};

function splitIntoChunks() {
  return build({
    ...OPTIONS,
    entryPoints: [PARTS.main],
    outdir: 'chunks',
    splitting: true,
    format: 'esm',
    mainFields: ['module', 'main'],
    alias: {
      // The same parser as ES modules, so that the parts we do not use are left out.
      yaml: './node_modules/yaml/browser/index.js',
    },
    define: {
      BUILD_ID: JSON.stringify(BUILD_ID_PLACEHOLDER),
      VERSION: JSON.stringify(VERSION),
    },
    plugins: [sourcePlugin],
    metafile: true,
  });
}

function partOf(output) {
  const part = Object.keys(PARTS).find((name) => output.entryPoint === PARTS[name] || PARTS[name] in output.inputs);
  if (part) return part;
  throw new Error(
    `${output.entryPoint} is imported lazily. Reach it through one of ${Object.values(PARTS).join(', ')}`,
  );
}

/** Joins a part's chunks into one CommonJS file, which reaches the other parts by their names. */
async function joinChunks(part, chunks) {
  const own = [...chunks].filter(([, chunk]) => chunk.part === part);
  const chunkPlugin = {
    name: 'chunks',
    setup(bundler) {
      bundler.onResolve({ filter: /^\.\// }, ({ path }) => {
        const holder = chunks.get(path).part;
        return holder === part ? { path, namespace: 'chunk' } : { path: `./${holder}`, external: true };
      });
      bundler.onLoad({ filter: /./, namespace: 'chunk' }, ({ path }) => ({ contents: chunks.get(path).text }));
    },
  };
  const { outputFiles } = await build({
    ...OPTIONS,
    stdin: { contents: own.map(([path]) => `export * from "${path}";`).join('') },
    format: 'cjs',
    supported: { 'dynamic-import': false },
    plugins: [chunkPlugin],
  });
  return minifyAgain(outputFiles[0].text);
}

/** Writes the runtime as CommonJS files with no extension, which linters pass by and any package type can load. */
export async function buildRuntime(folder) {
  const { outputFiles, metafile } = await splitIntoChunks();
  const buildId = outputFiles.reduce((hash, file) => hash.update(file.text), createHash('sha256')).digest('hex');
  const chunks = new Map(
    outputFiles.map(({ path, text }) => [
      `./${basename(path)}`,
      {
        part: partOf(metafile.outputs[`chunks/${basename(path)}`]),
        text: text.replaceAll(BUILD_ID_PLACEHOLDER, buildId.slice(0, 12)),
      },
    ]),
  );
  for (const part of Object.keys(PARTS)) {
    writeFileSync(join(folder, part), `// ${STAMP}\n${await joinChunks(part, chunks)}`);
  }
  writeFileSync(join(folder, 'NOTICES'), `${STAMP}\n\n${noticesFor(metafile)}`);
}
