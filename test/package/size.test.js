import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import t from 'tap';
import { PROJECT } from '../support/repo.js';

const shipped = readdirSync(join(PROJECT, 'dist/runtime')).map((name) => `dist/runtime/${name}`);
const contentOf = (path) => readFileSync(join(PROJECT, path));
const total = [...shipped, 'dist/package-script'].reduce((sum, path) => sum + gzipSync(contentOf(path)).length, 0);
const entry = contentOf('dist/runtime/main').length;

t.ok(entry < 40_000, `the entry is ${entry} bytes`);
t.ok(total < 250_000, `the compiled code that a repo commits is ${total} bytes, gzipped`);
