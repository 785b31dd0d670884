import { relative, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Verdict } from '../cache/store.js';
import { parseLcov } from '../coverage/lcov.js';
import type { Command } from '../model/check.js';
import type { LogRange, Result, StepFault } from '../model/outcome.js';
import type { Coverage } from '../model/pass.js';
import { isWithin, ROOT } from '../model/paths.js';
import type { Environment } from '../process/environment.js';
import { signalGroup } from '../process/signal-group.js';
import type { Supervisor } from '../process/supervisor.js';
import { realPathOf, statOf, tryRead } from '../state/disk.js';
import { removeIfThere } from '../state/remove.js';
import { takeChangedList, writeChangedList } from './changed-list.js';
import { Log } from './log.js';
import { nestingVariables } from './nesting.js';

const LOG_CHECK_MS = 50;
const NOTE = /^snuff: (.{1,80})$/m;

export interface CommandSetting {
  root: string;
  supervisor: Supervisor;
  logPath: string;
  /** The folders of the locks that are held for it. */
  locks: string[];
  /** The command's own variables win over these. */
  variables?: Environment;
  measuresCoverage?: boolean;
  changedFiles?: string[];
  /** The commit that they differ from. */
  changedSince?: string;
  /** A line of its output that starts with `snuff: ` becomes the note of a pass. */
  mayLeaveNote?: boolean;
  /** A regular expression; the lines of a pass that match it are counted. */
  warn?: string;
}

/** `verdict` is the record of a cache hit, and `judged` the changed files, if the step asked for them. */
export type TaskResult = Result & { coverage?: Coverage; measured?: string[]; verdict?: Verdict; judged?: string[] };

function takeCoverage(root: string, report: string, cwd: string): Coverage {
  const text = tryRead(report) ?? '';
  removeIfThere(report);
  return parseLcov(text, (reported) => {
    const path = resolve(cwd, reported);
    const real = isWithin(path, root) || !statOf(path) ? path : realPathOf(path);
    return isWithin(real, root) ? relative(root, real) : undefined;
  });
}

function readPassingOutput(log: Log, start: number, setting: CommandSetting): { note?: string; warnings?: number } {
  if (!setting.mayLeaveNote && !setting.warn) return {};
  const output = stripVTControlCharacters(log.read(start).toString());
  const warn = setting.warn ? new RegExp(setting.warn) : undefined;
  return {
    note: setting.mayLeaveNote ? NOTE.exec(output)?.[1] : undefined,
    warnings: warn && output.split(/\r?\n/).filter((line) => warn.test(line)).length,
  };
}

/** Runs a command, with its retries and its fix, into a log of its own. */
export async function runCommand(command: Command, setting: CommandSetting): Promise<TaskResult> {
  const { root, supervisor, locks, changedFiles } = setting;
  const startedAt = performance.now();
  const log = new Log(setting.logPath);
  const report = setting.measuresCoverage ? `${log.path}.lcov` : undefined;
  const list = changedFiles && `${log.path}.changed`;
  const range: LogRange = { path: log.path, start: 0, dir: relative(root, command.cwd) || ROOT, root };

  const spawn = async (one: Command, isFirst = false): Promise<StepFault | undefined> => {
    if (report) removeIfThere(report);
    if (!isFirst) log.write(`${log.size > 0 ? '\n' : ''}── ${one.name}\n`);
    range.start = log.size;
    const { group, ended } = supervisor.start(one, log.fd, {
      ...setting.variables,
      ...nestingVariables(one, locks),
      SNUFF_READS: undefined,
      SNUFF_PASSED: undefined,
      SNUFF_MEMORY: undefined,
      SNUFF_COVERAGE: report,
      SNUFF_CHANGED: list,
      SNUFF_CHANGED_SINCE: setting.changedSince,
    });
    const keepToCap = (): void => {
      if (!log.isOverCap) return;
      // Stopped, so that its last words cannot land between our reading of the end and our cut.
      if (group) signalGroup(group, 'SIGSTOP');
      range.start = log.cut(range.start);
      if (group) signalGroup(group, 'SIGCONT');
    };
    const timer = setInterval(keepToCap, LOG_CHECK_MS);
    const fault = await ended.finally(() => clearInterval(timer));
    keepToCap();
    // A step that writes to /dev/stderr with `>` empties the file.
    if (log.size < range.start) range.start = 0;
    return fault;
  };

  try {
    if (list) writeChangedList(list, realPathOf(command.cwd), changedFiles);
    let fault = await spawn(command, true);
    const mayGoOn = (): boolean => fault !== undefined && fault.kind !== 'interrupted';
    let attempts = 1;
    for (; mayGoOn() && attempts <= (command.retries ?? 0); attempts++) fault = await spawn(command);
    const fix = mayGoOn() ? command.fix : undefined;
    if (fix) fault = await spawn(fix).then(() => spawn(command));
    const coverage = report === undefined ? undefined : takeCoverage(root, report, command.cwd);
    const judged = list && takeChangedList(list) ? changedFiles : undefined;
    const ran = { durationMs: Math.round(performance.now() - startedAt), attempts, log: range, coverage, judged };
    if (fault) return { ...ran, status: 'fail', reason: { ...fault, step: command.name } };
    return { ...ran, status: 'pass', fixed: fix !== undefined, ...readPassingOutput(log, range.start, setting) };
  } finally {
    log.close();
  }
}
