import { readFileSync } from 'node:fs';
import t from 'tap';
import { excerpt } from './support.js';

// Trimmed output of real tools on the projects in bench/excerpts, with the fault that was planted in each.
const fixture = (name) => readFileSync(new URL(`../fixtures/excerpts/${name}`, import.meta.url), 'utf8');

for (const [tool, { dir, message, file, line }] of Object.entries(JSON.parse(fixture('faults.json')))) {
  t.test(tool, async (t) => {
    const output = (root) => fixture(`${tool}.txt`).replaceAll('/checkout/', `${root}/`);
    const shown = excerpt(t, output, { dir, files: [file] }).join('\n');
    t.match(shown, message);
    t.match(shown, new RegExp(`(^|[\\s(])${file}[:(]${line}\\b`));
  });
}
