import { appendFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Workspace } from '../fingerprint/workspace.js';
import type { Repo } from '../git/repo.js';
import type { RecordedRun } from '../history/record-run.js';
import { attemptMs, nearTimeout } from '../history/timing.js';
import type { Outcome } from '../model/outcome.js';
import { inScope } from '../model/scope.js';
import { messageOf } from '../model/user-error.js';
import type { ContentPlan } from '../pipeline/content.js';
import { runPlan } from '../pipeline/run-plan.js';
import type { Plan } from '../plan/plan.js';
import { compactLines, plural } from '../report/compact.js';
import { failureLines } from '../report/failure.js';
import { gateProgress } from '../report/gate-progress.js';
import { annotationLines, stepSummary, withoutCommands } from '../report/github.js';
import { jsonOf } from '../report/json.js';
import { matrixLines } from '../report/matrix.js';
import { notesOf } from '../report/notes.js';
import { checkProgress, type Progress, silentProgress, stepProgress } from '../report/progress.js';
import type { RunReport } from '../report/row.js';
import { someOf } from '../report/some-of.js';
import { isTerminal, painterFor, printable, STDERR, STDOUT, writeLines } from '../report/terminal.js';
import { whyLine } from '../report/why.js';
import { statOf } from '../state/disk.js';
import type { ReportOptions } from './run-and-report.js';

const MOST_NAMED = 20;

export function repoName({ stateDir }: Repo): string {
  return basename(dirname(stateDir));
}

function listed(label: string, paths: string[]): string[] {
  return paths.length > 0 ? [printable(`${label}: ${someOf(paths, MOST_NAMED)}`)] : [];
}

function verboseLines({ repo, project, apps }: Workspace, run: RecordedRun, areGatesFresh?: boolean): string[] {
  const gates = new Map(project.gates.map((gate) => [gate.name, gate]));
  const covered = run.outcomes.flatMap(({ check, status, why }) => {
    const gate = gates.get(check.id);
    const inputs = apps.get(check.id)?.inputs;
    const scopes = inputs ? [...inputs.own, ...inputs.shared] : gate?.paths && !gate.foreignRoot ? [gate.paths] : [];
    const paths = run.before.changed.filter((path) => scopes.some((scope) => inScope(scope, path)));
    const hadChoice = status !== 'skip' && (inputs || !areGatesFresh);
    return [...(why && hadChoice ? [whyLine(why)] : []), ...listed(`${check.id} covers`, paths)];
  });
  return [
    printable(`manifest: ${repo.root}/${project.manifest}`),
    ...covered,
    ...listed('wrote', run.report.wroteFiles),
  ];
}

function timeoutNudges({ check, steps }: Outcome): string[] {
  return steps.flatMap((step) => {
    const { timeoutSeconds = Infinity } = check.steps.find(({ name }) => name === step.name) ?? {};
    const percent = step.status === 'pass' && nearTimeout(attemptMs(step) ?? 0, timeoutSeconds);
    const what = check.kind === 'app' ? `${check.id}: ${step.name}` : check.id;
    return percent ? printable(`⚠ ${what} ran at ${percent}% of its ${timeoutSeconds}s timeout`) : [];
  });
}

function tellGitHub(repo: Repo, report: RunReport, { json, command }: ReportOptions): void {
  const isFile = (path: string): boolean => !!statOf(`${repo.root}/${path}`)?.isFile();
  // The runner reads commands from both streams, and stdout must stay one JSON document.
  writeLines(json ? STDERR : STDOUT, annotationLines(report, isFile));
  const { GITHUB_STEP_SUMMARY: summaryFile } = process.env;
  try {
    if (summaryFile) appendFileSync(summaryFile, stepSummary(report, command));
  } catch (error) {
    writeLines(STDERR, [`the step summary was not written: ${messageOf(error)}`]);
  }
}

export function compactText(report: RunReport, { snuff }: ReportOptions): string[] {
  return compactLines(report, painterFor(STDOUT), snuff, (isTerminal(STDOUT) && process.stdout.columns) || undefined);
}

/** Prints a report in the form that the flags ask for. `text` gives the plain form. */
export function printReport(repo: Repo, report: RunReport, options: ReportOptions, text: () => string[]): void {
  if (options.json) writeLines(STDOUT, [JSON.stringify(jsonOf(report, repoName(repo), options.snuff))]);
  else if (!(options.quiet && report.ok)) writeLines(STDOUT, options.gha ? text().map(withoutCommands) : text());
  if (options.gha) tellGitHub(repo, report, options);
}

function progressFor(plan: Plan | ContentPlan, { json, quiet, command, ownApp, compact }: ReportOptions): Progress {
  if (json || quiet) return silentProgress;
  if (compact && 'checks' in plan) return gateProgress(plan.checks.map(({ check }) => check.id));
  return ownApp === undefined ? checkProgress() : stepProgress(command, ownApp);
}

/** Runs a plan with its progress on screen. */
export function runWatched(
  workspace: Workspace,
  plan: Plan | ContentPlan,
  options: ReportOptions,
): Promise<RecordedRun> {
  return runPlan(workspace, plan, { ...options, progress: progressFor(plan, options) });
}

export async function runAndShow(
  workspace: Workspace,
  plan: Plan | ContentPlan,
  options: ReportOptions,
): Promise<RecordedRun> {
  const run = await runWatched(workspace, plan, options);
  const { report, outcomes } = run;
  const { phase = 'ci', ownApp, snuff } = options;
  const tableText = (): string[] => {
    const paint = painterFor(STDOUT);
    const count = phase === 'ci' ? report.wroteFiles.length : 0;
    const wrote = count > 0 ? [`${options.command}: wrote ${plural(count, 'file')}`] : [];
    const folds = !options.verbose && isTerminal(STDOUT);
    const table = ownApp === undefined ? [...matrixLines(outcomes, paint, folds), ...wrote] : [];
    return [...table, ...outcomes.flatMap(notesOf), ...failureLines(outcomes, paint, snuff, options)];
  };
  if (!options.json) writeLines(STDERR, outcomes.flatMap(timeoutNudges));
  printReport(workspace.repo, report, options, () => [
    ...(options.verbose ? verboseLines(workspace, run, options.compact) : []),
    ...(options.compact ? compactText(report, options) : tableText()),
  ]);
  return run;
}
