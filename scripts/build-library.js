import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { minifyAgain } from './minify.js';
import { noticesFor } from './notices.js';
import { STAMP } from './version.js';

/** Modules that it shares with the runtime import these parsers, for files that a step never reads. */
const withoutParsers = {
  name: 'without parsers',
  setup(bundler) {
    bundler.onResolve({ filter: /^(?:yaml|smol-toml|xxhash-wasm)$/ }, ({ path }) => ({
      path,
      external: true,
      sideEffects: false,
    }));
  },
};

const PURPOSES = {
  'package-script': 'It reads package.json and prints the commands of a step. See package_script in javascript.sh.',
  observer: 'Node loads it before a tool. It logs which files of the repo the tool, and each test file, reads.',
};

/** The generator puts its marker in the opening comment. */
async function buildProgram(name, path) {
  const { outputFiles, metafile } = await build({
    entryPoints: [`src/${name}/main.ts`],
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    mainFields: ['module', 'main'],
    minify: true,
    legalComments: 'none',
    plugins: [withoutParsers],
    metafile: true,
    write: false,
  });
  writeFileSync(
    path,
    `/* ${STAMP}\n${PURPOSES[name]}\n\n${noticesFor(metafile)}*/\n${await minifyAgain(outputFiles[0].text)}`,
  );
}

/** Writes the programs that a JavaScript app has in bin/_lib. */
export async function buildLibrary(folder) {
  for (const name of Object.keys(PURPOSES)) await buildProgram(name, `${folder}/${name}`);
}
