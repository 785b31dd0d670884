import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { PROJECT } from '../support/repo.js';

const sizeOf = (name) => statSync(join(PROJECT, 'dist/runtime', name)).size;
const total = readdirSync(join(PROJECT, 'dist/runtime')).reduce((sum, name) => sum + sizeOf(name), 0);

t.ok(sizeOf('main') < 40_000, `the entry is ${sizeOf('main')} bytes`);
t.ok(total < 400_000, `what a repo commits is ${total} bytes`);
