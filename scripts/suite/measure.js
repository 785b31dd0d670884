// node scripts/suite/measure.js REPORT SOURCES COMMAND...
// Runs the tests' command on a build that has probes in SOURCES, one path on each line, and appends their lcov to REPORT.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { lcovOf, withProbes } from './probes.js';
import { buildCopy, scratchFolder } from './scratch.js';

const [report, paths, command, ...args] = process.argv.slice(2);
const copy = scratchFolder();
const sources = paths.split('\n').map((path, index) => {
  const marks = join(copy, 'reached', `${index}`);
  return { path, marks, ...withProbes(readFileSync(path, 'utf8'), marks) };
});
buildCopy(copy, { sources });
// Only now, since the build runs some sources too, and is no test of them.
for (const { marks } of sources) mkdirSync(marks, { recursive: true });

const env = { ...process.env, PACKAGE_UNDER_TEST: copy };
process.exitCode = spawnSync(command, args, { stdio: 'inherit', env }).status ?? 1;
for (const { path, marks, lines } of sources) {
  const isReached = (id) => existsSync(join(marks, `${id}`));
  appendFileSync(report, lcovOf(path, lines, isReached));
}
