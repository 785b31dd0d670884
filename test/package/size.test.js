import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import t from 'tap';
import { PROJECT } from '../support/repo.js';

const contentOf = (path) => readFileSync(join(PROJECT, path));
const filesIn = (folder) => readdirSync(join(PROJECT, folder)).map((name) => `${folder}/${name}`);
const gzipped = (paths) => paths.reduce((sum, path) => sum + gzipSync(contentOf(path)).length, 0);
const entry = contentOf('dist/runtime/main').length;
const runtime = gzipped(filesIn('dist/runtime'));
const library = gzipped([...filesIn('templates/lib'), 'dist/package-script', 'dist/observer']);

t.ok(entry < 40_000, `the entry is ${entry} bytes`);
t.ok(runtime < 290_000, `bin/_runtime is ${runtime} bytes, gzipped`);
t.ok(library < 75_000, `bin/_lib with every stack is ${library} bytes, gzipped`);
