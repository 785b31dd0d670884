import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { WORK } from './measure.js';
import { lastCommits } from './replay-clone.js';
import { countTests } from './replay-count.js';
import { timeSteps } from './replay-time.js';

const USAGE = `Usage: npm run bench:replay -- PATH [options]

Replays the last commits of a JavaScript workspace in two throwaway clones, one for bin/ci and one for native turbo.
Without --count it installs the repo's packages and runs its scripts, so read those first.

  --commits N    How many commits to replay, after one that fills both caches (15)
  --to REF       The last of them (HEAD)
  --count        Install and run nothing. Count the apps that each would test
  --tasks LIST   turbo's tasks. //#NAME is a script of the root (build,lint,test; with --count, test)
  --apps GLOB    Only the apps in these folders, such as 'packages/*'
  --keep         Leave the clones, and print their folder`;

const OPTIONS = {
  commits: { type: 'string', default: '15' },
  to: { type: 'string', default: 'HEAD' },
  count: { type: 'boolean' },
  tasks: { type: 'string' },
  apps: { type: 'string' },
  keep: { type: 'boolean' },
};

function readArguments() {
  try {
    const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
    if (positionals.length !== 1) throw new Error('give the path of one git repo');
    if (!/^[1-9]\d*$/.test(values.commits)) throw new Error('--commits takes a number above 0');
    // npm runs a script in the package's folder.
    const source = resolve(process.env.INIT_CWD ?? '', positionals[0]);
    const tasks = (values.tasks ?? (values.count ? 'test' : 'build,lint,test')).split(',');
    return { ...values, source, tasks, commits: lastCommits(source, values.to, Number(values.commits)) };
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`);
    process.exit(2);
  }
}

const options = readArguments();
mkdirSync(WORK, { recursive: true });
const folder = mkdtempSync(join(WORK, 'replay-'));
try {
  (options.count ? countTests : timeSteps)(folder, options);
} finally {
  if (options.keep) console.log(`\nThe clones are in ${folder}`);
  else rmSync(folder, { recursive: true, force: true });
}
