import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildCompanions } from './build-companions.js';
import { buildLibrary } from './build-library.js';
import { buildRuntime } from './build-runtime.js';
import { loadSource } from './load-source.js';
import { noticesFor } from './notices.js';
import { VERSION } from './version.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist/runtime', { recursive: true });

await buildRuntime('dist/runtime');
buildCompanions('dist/runtime');
await buildLibrary('dist');

const { LOAD_AS_COMMONJS, REFUSE_WINDOWS } = loadSource('runtime/model/loader.ts');
const generator = await build({
  entryPoints: ['src/generator/main.ts'],
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
  // Handlebars' main file registers a loader with `require.extensions`, which a bundle has no use for.
  alias: { handlebars: 'handlebars/dist/cjs/handlebars.js' },
  banner: { js: `#!/usr/bin/env node\n${REFUSE_WINDOWS}` },
  define: { BUILD_ID: '"generator"', VERSION: JSON.stringify(VERSION) },
  legalComments: 'none',
  metafile: true,
  write: false,
});
writeFileSync('dist/create-snuff-bins.cjs', generator.outputFiles[0].text, { mode: 0o755 });
writeFileSync('dist/NOTICES', noticesFor(generator.metafile));
const snuff = `#!/usr/bin/env node\n${LOAD_AS_COMMONJS}\n${REFUSE_WINDOWS}\nrequire('./runtime/main').main(process.argv.slice(2));\n`;
writeFileSync('dist/snuff.cjs', snuff, { mode: 0o755 });

// This repo's own bin/ links to this copy, since bin/ci empties dist/ before it builds. A step leaves the copy alone,
// or it would replace the program that runs it.
if (!process.env.SNUFF_PARENTS) {
  rmSync('.bootstrap', { recursive: true, force: true });
  for (const name of ['runtime', 'observer', 'package-script']) {
    cpSync(`dist/${name}`, `.bootstrap/${name}`, { recursive: true });
  }
}
