// node scripts/suite/quick.js PATHS
// The tests of bin/changed. PATHS are the changed files, one on each line. A test file among them runs whole. The
// others run, likeliest first, until one fails or the time is up.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { likelyTests } from './likely-tests.js';
import { buildCopy, scratchFolder } from './scratch.js';

const SECONDS = Number(process.env.QUICK_SECONDS ?? 12);
const JOBS = 2;

const changed = process.argv[2].split('\n').filter(Boolean).map(normalize);
const waiting = likelyTests('.', changed);
const running = new Set();
const counts = { passed: 0, 'cut short': 0, failed: 0 };

/** Each test file leads a process group, so that the commands that it has started end with it. */
function stop(child) {
  try {
    process.kill(-child.pid, 'SIGKILL');
  } catch {}
}
process.on('exit', () => running.forEach(stop));

const scratch = scratchFolder();
const [copy, temporary] = [join(scratch, 'package'), join(scratch, 'tmp')];
mkdirSync(temporary);
buildCopy(copy, { env: { SKIP_TERSER: '1' } });
const deadline = Date.now() + SECONDS * 1000;

async function run(test) {
  // A test that is cut short cannot remove its own folders.
  const env = { ...process.env, PACKAGE_UNDER_TEST: copy, TMPDIR: temporary, TAP_BAIL: '1', TAP_TIMEOUT: '0' };
  const child = spawn(process.execPath, [test], { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  running.add(child);
  let [output, isCut] = ['', false];
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
  }
  const cut = () => {
    isCut = true;
    stop(child);
  };
  const timer = changed.includes(test) ? undefined : setTimeout(cut, deadline - Date.now());
  const [status] = await once(child, 'close');
  clearTimeout(timer);
  running.delete(child);
  const hasFailed = isCut ? /^ *not ok /m.test(output) : status !== 0;
  const verdict = hasFailed ? 'failed' : isCut ? 'cut short' : 'passed';
  counts[verdict]++;
  console.log(`${test}: ${verdict}${hasFailed ? `\n${output}` : ''}`);
}

async function work() {
  const isDue = (test) => test && counts.failed === 0 && (changed.includes(test) || Date.now() < deadline);
  while (isDue(waiting[0])) await run(waiting.shift());
}

await Promise.all(Array.from({ length: JOBS }, work));
if (counts.failed > 0) process.exitCode = 1;
else console.log(`snuff: ${counts.passed} test files passed, ${counts['cut short']} cut short; bin/ci runs them all`);
