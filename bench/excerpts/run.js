// Usage: node bench/excerpts/run.js <set> <folder> [tool…]
// Scores the excerpt beside `tail -15`. Logs that are already in the folder are not captured again.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { parse } from 'yaml';
import { loadSource } from '../../test/support/source.js';
import { capture } from './capture.js';
import { score } from './score.js';

const { excerptOf } = loadSource('runtime/report/excerpt.ts');
const [set, folder, ...tools] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: node bench/excerpts/run.js <set> <folder> [tool…]');
  process.exit(2);
}

function casesOf(project, index) {
  const home = resolve(folder, set, `${index}-${project.tool.replace(/\W/g, '-')}`);
  const saved = join(home, 'cases.json');
  mkdirSync(home, { recursive: true });
  if (!existsSync(saved)) writeFileSync(saved, JSON.stringify(capture(project, home)));
  return JSON.parse(readFileSync(saved, 'utf8'));
}

const projects = parse(readFileSync(new URL(`sets/${set}.yaml`, import.meta.url), 'utf8'));
const cases = projects.flatMap((project, index) =>
  tools.length === 0 || tools.includes(project.tool) ? casesOf(project, index) : [],
);
const table = {};
for (const each of cases) {
  const whole = stripVTControlCharacters(readFileSync(each.log.path, 'utf8')).trimEnd().split('\n');
  const excerpt = score(excerptOf(each.log, {}), whole, each);
  const tail = score(whole.slice(-15), whole, each);
  const possible = score(whole, whole, each).found;
  if (!excerpt.opens) console.log(`missed${possible ? '' : ' (not in the whole log either)'}: ${each.log.path}`);
  const counts = { logs: 1, excerpt: excerpt.opens, tail: tail.opens, 'tail, any path': tail.found };
  for (const row of [each.tool, `(${each.position})`, '(all)']) {
    table[row] ??= {};
    for (const [column, count] of Object.entries(counts)) table[row][column] = (table[row][column] ?? 0) + count;
  }
}
console.table(Object.fromEntries(Object.entries(table).sort()));
