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

/** Writes the program that works out a JavaScript step. The generator puts its marker in the opening comment. */
export async function buildPackageScript(path) {
  const { outputFiles, metafile } = await build({
    entryPoints: ['src/package-script/main.ts'],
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
  const purpose = 'It reads package.json and prints the commands of a step. See package_script in javascript.sh.';
  writeFileSync(
    path,
    `/* ${STAMP}\n${purpose}\n\n${noticesFor(metafile)}*/\n${await minifyAgain(outputFiles[0].text)}`,
  );
}
