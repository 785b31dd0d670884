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

const verdict = (isMet) => (isMet ? 'met' : '**missed**');

/** Goals, each judging our time against a rival's. */
export const faster = (times) => (ours, theirs) => [
  `${(theirs / ours).toFixed(2)}x faster`,
  `${times}x: ${verdict(theirs / ours >= times)}`,
];
export const within = (times) => (ours, theirs) => [
  `${(ours / theirs).toFixed(2)}x its time`,
  `${times}x: ${verdict(ours / theirs <= times)}`,
];
export const adds = (most) => (ours, theirs) => [
  `${(ours - theirs).toFixed(1)} ms more`,
  `${most} ms: ${verdict(ours - theirs <= most)}`,
];
export const noGoal = (ours, theirs) => [`${(theirs / ours).toFixed(2)}x faster`, 'none'];

/** Races our contender against `[rival, goal]` pairs, and prints a row for each. */
export function compare(work, ours, rivals, rounds = ROUNDS) {
  const [time, ...theirs] = race([ours, ...rivals.map(([rival]) => rival)], Math.min(rounds, ROUNDS));
  for (const [at, [rival, goal]] of rivals.entries()) {
    printRow(work, time.toFixed(0), rival.name, theirs[at].toFixed(0), ...goal(time, theirs[at]));
  }
}

export function limit(work, value, most, unit) {
  printRow(work, `${value.toFixed(0)} ${unit}`, '', '', '', `${most} ${unit}: ${verdict(value < most)}`);
}
