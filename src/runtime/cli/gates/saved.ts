import { resolve } from 'node:path';
import type { Repo } from '../../git/repo.js';
import { readLastRun } from '../../history/last-run.js';
import { nameOf } from '../../model/paths.js';
import { suggest } from '../../model/suggest.js';
import { UserError } from '../../model/user-error.js';
import { STDOUT, write } from '../../report/terminal.js';
import { logPath } from '../../run/log.js';
import { readBytes, statOf } from '../../state/disk.js';
import type { ReportOptions } from '../run-and-report.js';
import { compactText, printReport } from '../show-run.js';

/** `--last`. Its exit code is that of the picture it shows. */
export function printLast(repo: Repo, options: ReportOptions): number {
  const last = readLastRun(repo);
  if (!last) throw new UserError(`no run is saved yet. Run ${options.snuff} first`);
  const gates = last.gates.map(({ past: _, ...row }) => ({ ...row, excerpt: row.excerpt.slice(0, options.lines) }));
  const report = { ...last, gates };
  printReport(repo, report, options, () => compactText(report, options));
  return last.ok ? 0 : 1;
}

/** `--show`. It reads no manifest, so it works while that is broken. */
export function printLog(repo: Repo, word: string, { snuff, json }: ReportOptions): number {
  const rows = readLastRun(repo)?.gates ?? [];
  const alike = rows.filter(({ name }) => nameOf(name) === word || `${name}/` === word);
  const row = rows.find(({ name }) => name === word) ?? (alike.length === 1 ? alike[0] : undefined);
  const name = row?.name ?? word;
  const path = resolve(repo.root, row?.past.log ?? logPath(repo.stateDir, name));
  // A check that failed before it could start has no output, and an older log would mislead.
  const unstarted = row?.cause && !row.past.log ? `${[row.cause, ...row.excerpt].join('\n')}\n` : undefined;
  const output = unstarted ?? (statOf(path) && readBytes(path));
  if (output === undefined) {
    const names = rows.map((other) => other.name);
    const advice = row || rows.length === 0 ? `Run ${snuff} first` : suggest(word, names);
    throw new UserError(`no output is saved for "${word}". ${advice}`);
  }
  write(STDOUT, json ? `${JSON.stringify({ ok: true, name, output: output.toString() })}\n` : output);
  return 0;
}
