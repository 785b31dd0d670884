import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import t from 'tap';
import { PROJECT } from '../support/repo.js';

const contentOf = (name) => readFileSync(join(PROJECT, 'dist/runtime', name));
const total = readdirSync(join(PROJECT, 'dist/runtime')).reduce(
  (sum, name) => sum + gzipSync(contentOf(name)).length,
  0,
);

t.ok(contentOf('main').length < 40_000, `the entry is ${contentOf('main').length} bytes`);
t.ok(total < 250_000, `what a repo commits is ${total} bytes, gzipped`);
