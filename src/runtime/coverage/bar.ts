import type { Workspace } from '../fingerprint/workspace.js';
import { addedLines, hunksBetween, textOf } from '../git/file-content.js';
import type { Base } from '../git/revisions.js';
import type { FailReason, Shortfall } from '../model/outcome.js';
import type { Coverage, FileCoverage } from '../model/pass.js';
import type { Entry } from '../model/snapshot.js';
import { addedCode } from './added-code.js';
import type { AppFiles } from './app-files.js';
import { Origins } from './origins.js';
import { wholeStatements } from './statements.js';

/** A runner counts such a line as run, although the function or the statement after the condition never was. */
const HOLDS_A_BODY = /=>|\bfunction\b|^\s*if \(.*\) +(?:throw|return)\b/;

function percentOf(total: number, missed: number): number {
  return total === 0 ? 100 : Math.floor(((total - missed) / total) * 1000) / 10;
}

function shortfallOf(path: string, file: FileCoverage): Required<Shortfall> {
  const lines = [...new Set([...file.uncoveredLines, ...file.uncoveredBranches])].filter(Boolean).sort((a, b) => a - b);
  const percent = {
    lines: percentOf(file.lines, file.uncoveredLines.length),
    branches: percentOf(file.branches, file.uncoveredBranches.length),
  };
  return { path, percent, lines };
}

/** One source, what it was at the base, and what the tests ran of it. */
interface Change {
  source: Entry;
  before?: Entry;
  measured?: FileCoverage;
}

function shortOfPercent({ source: { path }, measured }: Change, bar: number): Shortfall | undefined {
  if (bar === 0) return undefined;
  if (!measured) return { path, lines: [] };
  const shortfall = shortfallOf(path, measured);
  return Math.min(...Object.values(shortfall.percent)) < bar ? shortfall : undefined;
}

async function shortOfChangedLines({ repo, tree }: Workspace, change: Change): Promise<Shortfall | undefined> {
  const { source, before, measured } = change;
  if (!measured) return { path: source.path, lines: [] };
  if (measured.uncoveredLines.length === 0) return undefined;
  const shortfall = shortfallOf(source.path, measured);
  if (!before) return { ...shortfall, lines: measured.uncoveredLines };
  const added = await addedLines(repo, tree, before, source);
  const uncovered = wholeStatements(await textOf(repo, tree, source), source.path, measured.uncoveredLines);
  const lines = uncovered.filter((line) => added.has(line));
  return lines.length > 0 ? { ...shortfall, lines } : undefined;
}

async function shortOfAddedLines(
  { repo, tree }: Workspace,
  change: Change,
  origins: Origins,
): Promise<Shortfall | undefined> {
  const { source, measured } = change;
  const whole = shortOfPercent(change, 100);
  if (!whole) return undefined;
  const text = await textOf(repo, tree, source);
  const before = change.before ?? (await origins.closestTo(text));
  if (!before) return whole;
  const hunks = await hunksBetween(repo, tree, before, source, ['--ignore-all-space', '--histogram']);
  const added = addedCode(await textOf(repo, tree, before), text, source.path, hunks);
  const code = text.split('\n');
  const inPart = measured?.uncoveredBranches.filter((line) => HOLDS_A_BODY.test(code[line - 1] ?? '')) ?? [];
  const uncovered = new Set([...(measured?.uncoveredLines ?? added), ...inPart]);
  const lines = [...uncovered].filter((line) => added.has(line)).sort((a, b) => a - b);
  return lines.length > 0 ? { ...whole, lines } : undefined;
}

/** Holds the sources among `paths` to the app's bar. Undefined when they meet it. */
export async function shortOfBar(
  workspace: Workspace,
  files: AppFiles,
  coverage: Coverage,
  base: Base,
  paths: string[] = files.snapshot.differences(base.snapshot),
): Promise<FailReason | undefined> {
  const bar = files.app.coverage;
  if (bar === 'off') return undefined;
  const extensions = files.stacks.flatMap((stack) => stack.extensions);
  const origins = new Origins(workspace.repo, base.snapshot, files.snapshot, extensions);

  const judge = async (change: Change): Promise<Shortfall | undefined> => {
    if (typeof bar === 'number') return shortOfPercent(change, bar);
    if (change.before?.id === change.source.id || origins.sameAs(change.source)) return undefined;
    return bar === 'added-lines'
      ? shortOfAddedLines(workspace, change, origins)
      : shortOfChangedLines(workspace, change);
  };

  const shortfalls: Shortfall[] = [];
  for (const source of files.heldToBar(paths)) {
    const [before, measured] = [base.snapshot.get(source.path), coverage[source.path]];
    const shortfall = await judge({ source, before, measured });
    if (shortfall && (await files.needsTest(source, before, measured !== undefined))) shortfalls.push(shortfall);
  }
  return shortfalls.length > 0 ? { kind: 'coverage', bar, shortfalls } : undefined;
}
