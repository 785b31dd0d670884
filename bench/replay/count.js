import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { run } from '../measure.js';
import { printHeading, printRow } from '../table.js';
import { OurClone } from './clone.js';
import { TurboClone } from './turbo.js';

const FINGERPRINTS = fileURLToPath(new URL('fingerprints.js', import.meta.url));
/** Asked for its version, a package manager would fetch the one that the repo pins. */
const NO_DOWNLOADS = { npm_config_manage_package_manager_versions: 'false', COREPACK_ENABLE_PROJECT_SPEC: '0' };
const MOST_NAMED = 3;

/** By folder, the hashes of the asked tasks that have a script. */
function turboHashes(clone) {
  const hashes = new Map();
  for (const { task, command, directory, hash } of JSON.parse(run(clone.contender('--dry=json')).stdout).tasks) {
    if (clone.tasks.includes(task) && command !== '<NONEXISTENT>')
      hashes.set(directory, `${hashes.get(directory) ?? ''}${hash}`);
  }
  return hashes;
}

/** The folders whose key has not been seen, which it then has. */
function misses(seen, folders, keyOf) {
  const missed = folders.filter((folder) => !seen.has(`${folder} ${keyOf(folder)}`));
  for (const folder of missed) seen.add(`${folder} ${keyOf(folder)}`);
  return missed;
}

/** Counts, for each commit, the apps that each side would test. Only those that both know are counted. */
export function countTests(folder, options) {
  const { source, commits } = options;
  const ours = new OurClone(source, join(folder, 'ours'), commits[0].id);
  const theirs = new TurboClone(source, join(folder, 'turbo'), commits[0].id, options);
  const seen = { ours: new Set(), theirs: new Set() };
  const total = { ours: 0, theirs: 0 };
  printHeading('Commit', 'Apps', 'We test', 'turbo misses', 'Only we test');
  for (const [index, { id, label }] of commits.entries()) {
    ours.advance(id);
    theirs.advance(id);
    const fingerprints = JSON.parse(
      run({ cwd: ours.root, argv: [process.execPath, FINGERPRINTS], env: NO_DOWNLOADS }).stdout,
    );
    const hashes = turboHashes(theirs);
    const apps = [...hashes.keys()].filter((dir) => dir in fingerprints);
    if (apps.length === 0) throw new Error(`no app has a script named ${options.tasks}. Name its own with --tasks`);
    const tested = misses(seen.ours, apps, (dir) => fingerprints[dir]);
    const missed = misses(seen.theirs, apps, (dir) => hashes.get(dir));
    if (index === 0) continue;
    total.ours += tested.length;
    total.theirs += missed.length;
    const excess = tested.filter((dir) => !missed.includes(dir));
    const named = [
      ...excess.slice(0, MOST_NAMED),
      ...(excess.length > MOST_NAMED ? [`${excess.length - MOST_NAMED} more`] : []),
    ];
    printRow(label, apps.length, tested.length, missed.length, named.join(', '));
  }
  const ratio = total.theirs > 0 ? `${(total.ours / total.theirs).toFixed(2)}x as many` : '';
  printRow(`${commits.length - 1} commits`, '', total.ours, total.theirs, ratio);
}
