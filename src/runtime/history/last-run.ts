import type { Workspace } from '../fingerprint/workspace.js';
import type { Repo } from '../git/repo.js';
import type { WorkingTree } from '../git/working-tree.js';
import type { Outcome } from '../model/outcome.js';
import { isRedRow, type Row, type RunReport } from '../report/row.js';
import { readBytes, statOf } from '../state/disk.js';
import { tryWriteAnew } from '../state/write-whole.js';

const VERSION = 1;

/** What outlasts a run that skips the check. */
export interface Remembered {
  /** When it last really ran. */
  ranAt?: string;
  /** Where that run's output is: from the root, or absolute. */
  log?: string;
  /** The milliseconds of its latest runs, oldest first. */
  history?: number[];
  lastPassMs?: number;
  /** It failed, and has not passed in full since. */
  red?: boolean;
}

type SavedRow = Row & { past: Remembered };

/** `.snuff/last.json`: the latest word on each check, whichever run gave it. */
export interface LastRun extends RunReport {
  version: typeof VERSION;
  ts: string;
  gates: SavedRow[];
}

export function readLastRun({ stateDir }: Repo): LastRun | undefined {
  try {
    if (!statOf(`${stateDir}/last.json`)) return undefined;
    const last: LastRun = JSON.parse(readBytes(`${stateDir}/last.json`).toString());
    return last.version === VERSION && last.gates.every((row) => row.past) ? last : undefined;
  } catch {
    return undefined;
  }
}

export function revOf({ commit, changed }: WorkingTree, wrote = false): string | undefined {
  return commit ? commit.slice(0, 7) + (wrote || changed.length > 0 ? '+dirty' : '') : undefined;
}

/** Lays a run over the saved picture. `report.gates` has one row for each outcome, and `news` adds to its past. */
export function saveLastRun(
  { repo, project, apps }: Workspace,
  previous: LastRun | undefined,
  outcomes: Outcome[],
  report: RunReport,
  news?: (outcome: Outcome, past: Remembered) => Remembered,
): LastRun {
  const gates = new Set(project.gates.map((gate) => gate.name));
  const stillExists = ({ kind, name }: Row): boolean => (kind === 'gate' ? gates : apps).has(name) || kind === 'repo';
  const rows = new Map(previous?.gates.filter(stillExists).map((row) => [row.name, row]));
  for (const [index, outcome] of outcomes.entries()) {
    const old = rows.get(outcome.check.id);
    const skip = outcome.status === 'skip' && outcome.reason.kind;
    const clears = skip === 'unchanged' || skip === 'condition' || skip === 'nothing-to-run';
    // Not having run is no verdict, so it never hides a failure.
    if (old && skip && (skip === 'not-selected' || !(old.ok || clears))) continue;
    const past = { ...old?.past, ...(clears ? { red: undefined } : news?.(outcome, old?.past ?? {})) };
    rows.set(outcome.check.id, { ...(report.gates[index] as Row), past });
  }
  const all = [...rows.values()];
  const ok = !all.some(isRedRow) && report.ok;
  const last: LastRun = { version: VERSION, ts: new Date().toISOString(), ...report, ok, gates: all };
  // Excerpts are as private as the logs.
  tryWriteAnew(`${repo.stateDir}/last.json`, JSON.stringify(last), 0o600);
  return last;
}
