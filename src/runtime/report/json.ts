import { shellQuote } from '../model/shell-quote.js';
import { seconds } from './matrix.js';
import { isRedRow, type Row, type RunReport } from './row.js';

/** The shape that reports of other tools share, so that one reader can join them all. */
export interface Finding {
  id: string;
  scope: 'gate';
  severity: 'crit' | 'warn';
  title: string;
  detail?: string;
  hint: string;
}

export interface Tally {
  total: number;
  passed: number;
  failed: number;
  /** Failures that `allowFail` excuses. */
  warned: number;
  skipped: number;
}

export function tallyOf(rows: Row[]): Tally {
  const count = (test: (row: Row) => boolean): number => rows.filter(test).length;
  return {
    total: rows.length,
    passed: count((row) => row.status === 'pass'),
    failed: count(isRedRow),
    warned: count((row) => !row.ok && row.allowFail),
    skipped: count((row) => row.skipped),
  };
}

export function showHint(snuff: string, name: string): string {
  return `${snuff} --show${name.startsWith('-') ? '=' : ' '}${shellQuote(name)}`;
}

export function titleOf(row: Row): string {
  return `${row.name} ✗ ${row.reason}${row.timedOut ? ` after ${seconds(row.durationMs)}` : ''}`;
}

export function detailText(row: Row): string | undefined {
  return row.excerpt.join('\n') || row.cause;
}

interface RunJson {
  ok: boolean;
  findings: Finding[];
  gates: Row[];
  summary: Tally & { durationMs: number; rev: string | null; wrote: number; wroteFiles: string[] };
}

/** `repoName` is the name of the repo's folder, never its path: ids are published. */
export function jsonOf(
  { ok, gates, durationMs, rev, wroteFiles }: RunReport,
  repoName: string,
  snuff: string,
): RunJson {
  const findings = gates
    .filter((row) => !row.ok)
    .map(
      (row): Finding => ({
        id: `gate:${repoName}/${row.name}`,
        scope: 'gate',
        severity: row.allowFail ? 'warn' : 'crit',
        title: titleOf(row),
        detail: detailText(row),
        hint: showHint(snuff, row.name),
      }),
    );
  const summary = { ...tallyOf(gates), durationMs, rev: rev ?? null, wrote: wroteFiles.length, wroteFiles };
  return { ok, findings, gates, summary };
}
