import type { Workspace } from '../fingerprint/workspace.js';
import { addedLines, textOf } from '../git/file-content.js';
import type { Base } from '../git/revisions.js';
import type { FailReason, Shortfall } from '../model/outcome.js';
import type { Coverage, FileCoverage } from '../model/pass.js';
import type { Entry } from '../model/snapshot.js';
import type { AppFiles } from './app-files.js';
import { wholeStatements } from './statements.js';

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
  const movedFrom = new Set(
    paths.flatMap((path) => (files.snapshot.get(path) ? [] : (base.snapshot.get(path)?.id ?? []))),
  );

  const judge = async (source: Entry): Promise<Shortfall | undefined> => {
    const before = base.snapshot.get(source.path);
    const measured = coverage[source.path];
    if (bar === 'changed-lines' && (before?.id === source.id || movedFrom.has(source.id))) return undefined;
    if (bar === 0) return undefined;
    if (!measured) return { path: source.path, lines: [] };
    const shortfall = shortfallOf(source.path, measured);
    if (bar !== 'changed-lines') return Math.min(...Object.values(shortfall.percent)) < bar ? shortfall : undefined;
    if (measured.uncoveredLines.length === 0) return undefined;
    if (!before) return { ...shortfall, lines: measured.uncoveredLines };
    const { repo, tree } = workspace;
    const added = await addedLines(repo, tree, before, source);
    const uncovered = wholeStatements(await textOf(repo, tree, source), source.path, measured.uncoveredLines);
    const lines = uncovered.filter((line) => added.has(line));
    return lines.length > 0 ? { ...shortfall, lines } : undefined;
  };

  const shortfalls: Shortfall[] = [];
  for (const source of files.heldToBar(paths)) {
    const shortfall = await judge(source);
    if (shortfall && (await files.needsTest(source, base.snapshot.get(source.path), source.path in coverage)))
      shortfalls.push(shortfall);
  }
  return shortfalls.length > 0 ? { kind: 'coverage', bar, shortfalls } : undefined;
}
