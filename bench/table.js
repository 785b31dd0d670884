import { race } from './measure.js';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 11);

export function printRow(...cells) {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHeading(...cells) {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}

export const verdict = (isMet) => (isMet ? 'met' : '**missed**');

/** Ways to put our time beside a rival's. Each gives the result, and whether it meets its goal if it has one. */
export const speedUp = (ours, theirs) => [`${(theirs / ours).toFixed(2)}x faster`, ''];
export const share = (ours, theirs) => [`${(ours / theirs).toFixed(2)}x its time`, ''];
export const excess = (ours, theirs) => [`${(ours - theirs).toFixed(1)} ms more`, ''];
export const faster = (times) => (ours, theirs) => [
  speedUp(ours, theirs)[0],
  `${times}x: ${verdict(theirs / ours >= times)}`,
];

/** Races our contender against `[rival, goal]` pairs, and prints a row for each. */
export function compare(work, ours, rivals, rounds = ROUNDS) {
  const [time, ...theirs] = race([ours, ...rivals.map(([rival]) => rival)], Math.min(rounds, ROUNDS));
  for (const [at, [rival, goal]] of rivals.entries()) {
    printRow(work, time.toFixed(0), rival.name, theirs[at].toFixed(0), ...goal(time, theirs[at]));
  }
}

export function amount(work, value, unit) {
  printRow(work, `${value.toFixed(0)} ${unit}`, '', '', '', '');
}
