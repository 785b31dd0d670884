import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildCompanions } from './build-companions.js';
import { buildLibrary } from './build-library.js';
import { buildRuntime } from './build-runtime.js';
import { loadSource } from './load-source.js';
import { noticesFor } from './notices.js';
import { VERSION } from './version.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
// This repo's own bin/ci runs from dist/, and loads its files as it goes. So they stay until the new ones are ready.
const staged = mkdtempSync(join(tmpdir(), 'snuff-build-'));
process.on('exit', () => rmSync(staged, { recursive: true, force: true }));
mkdirSync(`${staged}/dist/runtime`, { recursive: true });

await buildRuntime(`${staged}/dist/runtime`);
buildCompanions(`${staged}/dist/runtime`);
await buildLibrary(`${staged}/dist`);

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
writeFileSync(`${staged}/dist/create-snuff-bins.cjs`, generator.outputFiles[0].text, { mode: 0o755 });
writeFileSync(`${staged}/dist/NOTICES`, noticesFor(generator.metafile));
const snuff = `#!/usr/bin/env node\n${LOAD_AS_COMMONJS}\n${REFUSE_WINDOWS}\nrequire('./runtime/main').main(process.argv.slice(2));\n`;
writeFileSync(`${staged}/dist/snuff.cjs`, snuff, { mode: 0o755 });

rmSync('dist', { recursive: true, force: true });
cpSync(`${staged}/dist`, 'dist', { recursive: true });
