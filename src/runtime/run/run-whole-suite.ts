import type { Command } from '../model/check.js';
import { type Coverage, measuredSince } from '../model/pass.js';
import type { CommandTask, WantedCoverage } from '../plan/task.js';
import type { TaskResult } from './run-command.js';

type Start = (command: Command, measures?: boolean) => Promise<TaskResult>;

/**
 * Runs a suite that has no parts. Measuring is slow, so only a sample is measured, unless that falls short: the
 * suite covers whatever a part of it does. `hasPassed` says that its pass lacks only coverage.
 */
export async function runWholeSuite(
  { traits, paths, cache }: CommandTask,
  wanted: WantedCoverage,
  command: Command,
  start: Start,
  hasPassed: boolean,
): Promise<TaskResult> {
  const flag = paths || cache !== 'use' ? undefined : traits?.leavesOutWith;
  const sources = wanted.sources();
  const runUnmeasured = async (): Promise<TaskResult> => ({
    ...(await start(command, false)),
    coverage: {},
    measured: [],
  });
  if (sources.length === 0) return !paths && (await wanted.isNeededByPush(!!flag)) ? start(command) : runUnmeasured();

  const others = flag && wanted.outsideSample();
  if (!others) return start(command);
  // The suite goes first, so that it cannot pass on something that the sample has left behind.
  const suite = hasPassed ? undefined : await runUnmeasured();
  if (suite && suite.status !== 'pass') return suite;
  const sample = await start({
    ...command,
    argv: [...command.argv, '--', ...others.map((test) => `${flag}./${test}`)],
  });
  if (sample.status === 'fail' && sample.reason.kind === 'interrupted') return sample;
  const coverage: Coverage = Object.fromEntries(
    Object.entries(sample.coverage ?? {}).filter(([path]) => sources.includes(path)),
  );
  // A test may fail only for want of the others, so the whole suite decides.
  if (sample.status !== 'pass' || !(await wanted.isMetBy(coverage))) return start(command);
  const measured = sources.map((source) => measuredSince(wanted.base, source));
  return { ...sample, durationMs: sample.durationMs + (suite?.durationMs ?? 0), coverage, measured };
}
