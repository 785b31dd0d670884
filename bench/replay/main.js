import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { WORK } from '../measure.js';
import { lastCommits } from './clone.js';
import { countTests } from './count.js';
import { timeSteps } from './time.js';

const USAGE = `Usage: npm run bench:replay -- PATH [options]

Replays the last commits of a JavaScript workspace in two throwaway clones, one for bin/ci and one for native turbo.
Without --count it installs the repo's packages and runs its scripts, so read those first.

  --commits N    How many commits to replay, after one that fills both caches (15)
  --to REF       The last of them (HEAD)
  --count        Install and run nothing. Count the apps that each would test
  --tasks LIST   turbo's tasks. //#NAME is a script of the root (build,lint,test; with --count, test)
  --filter NAME  turbo's --filter; repeatable
  --settings F   A turbo.json to use in place of the repo's own
  --skip LIST    The apps and gates that bin/ci leaves out, so that both sides run the same checks
  --verbose      Print what each run printed, to stderr
  --keep         Leave the clones, and print their folder`;

const OPTIONS = {
  commits: { type: 'string', default: '15' },
  to: { type: 'string', default: 'HEAD' },
  count: { type: 'boolean' },
  tasks: { type: 'string' },
  filter: { type: 'string', multiple: true },
  settings: { type: 'string' },
  skip: { type: 'string' },
  verbose: { type: 'boolean' },
  keep: { type: 'boolean' },
};

function readArguments() {
  try {
    const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
    if (positionals.length !== 1) throw new Error('give the path of one git repo');
    if (!/^[1-9]\d*$/.test(values.commits)) throw new Error('--commits takes a number above 0');
    // npm runs a script in the package's folder.
    const [source, settings] = [positionals[0], values.settings].map(
      (path) => path && resolve(process.env.INIT_CWD ?? '', path),
    );
    for (const path of [source, settings]) if (path && !existsSync(path)) throw new Error(`${path} does not exist`);
    const tasks = (values.tasks ?? (values.count ? 'test' : 'build,lint,test')).split(',');
    return { ...values, source, settings, tasks, commits: lastCommits(source, values.to, Number(values.commits)) };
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
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  if (options.keep) console.log(`\nThe clones are in ${folder}`);
  else rmSync(folder, { recursive: true, force: true });
}
