import { join } from 'node:path';
import { run, setUp } from '../measure.js';
import { printHeading, printRow, speedUp } from '../table.js';
import { OurClone } from './clone.js';
import { TurboClone } from './turbo.js';

/** In seconds; undefined for a run that is red, whose output goes to stderr. */
function timeOf(contender, isVerbose) {
  try {
    const { milliseconds, output } = run(contender);
    if (isVerbose) console.error(output);
    return milliseconds / 1000;
  } catch (error) {
    console.error(error.message);
    return undefined;
  }
}

function printTimes(label, times) {
  const ratio = times.includes(undefined) ? 'left out' : speedUp(...times)[0];
  printRow(label, ...times.map((time) => time?.toFixed(2) ?? 'red'), ratio);
}

/** Times both sides on each commit, taking turns at going first. Neither side's install is timed. */
export function timeSteps(folder, options) {
  const { source, commits, skip, verbose } = options;
  const ours = new OurClone(source, join(folder, 'ours'), commits[0].id);
  const theirs = new TurboClone(source, join(folder, 'turbo'), commits[0].id, options);
  const selection = ['--all', ...(skip ? ['--skip', skip] : [])];
  const flags = [...selection, ...(verbose ? ['--verbose'] : [])];
  const contenders = [{ cwd: ours.root, argv: ['bin/ci', ...flags] }, theirs.contender()];
  const time = (contender) => timeOf(contender, verbose);
  const green = [];
  printHeading('Commit', 'bin/ci, s', 'turbo, s', 'Result');
  for (const [index, { id, label }] of commits.entries()) {
    ours.advance(id);
    theirs.advance(id);
    try {
      // Theirs is frozen, so it goes first: ours would mend a stale lockfile, and leave the clones unlike.
      setUp(theirs.root, theirs.install);
    } catch (error) {
      console.error(error.message);
      printRow(label, 'no install', 'no install', 'left out');
      continue;
    }
    setUp(ours.root, ['bin/dependencies', ...selection]);
    const times = index % 2 === 0 ? contenders.map(time) : contenders.toReversed().map(time).toReversed();
    printTimes(index === 0 ? 'Cold, and not in the total' : label, times);
    if (index > 0 && !times.includes(undefined)) green.push(times);
  }
  if (green.length < commits.length - 1) process.exitCode = 1;
  const totals = [0, 1].map((side) => green.reduce((sum, times) => sum + times[side], 0));
  if (green.length > 0) printTimes(`${green.length} commits`, totals);
}
