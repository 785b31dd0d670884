import { join } from 'node:path';
import { locate } from '../../config/locate.js';
import { findManifest } from '../../config/project-memo.js';
import { messageOf, UserError } from '../../model/user-error.js';
import { markOf, summaryOf } from '../../report/compact.js';
import { type Finding, jsonOf } from '../../report/json.js';
import { isRedRow } from '../../report/row.js';
import { painterFor, printable, STDOUT, writeLines } from '../../report/terminal.js';
import { namesIn } from '../../state/disk.js';
import { exitCodeOf, type ReportOptions } from '../run-and-report.js';
import { runWatched } from '../show-run.js';
import { splitList } from '../targets.js';
import { openGates } from './open.js';
import { type GateRequest, planGates } from './run.js';

interface RepoResult {
  code: number;
  line: string;
  json: { ok: boolean; gates?: unknown[]; findings: Finding[]; error?: string };
}

async function runRepo(
  folder: string,
  name: string,
  request: GateRequest,
  options: ReportOptions,
): Promise<RepoResult> {
  try {
    const workspace = await openGates(locate(folder), options);
    const wanted = request.tags?.flatMap(splitList);
    // Few tags are in every repo, so one that a repo lacks is no mistake.
    const tags = wanted?.filter((tag) => workspace.project.gates.some((gate) => gate.tags.includes(tag)));
    const among = (): boolean => tags?.length !== 0;
    const plan = await planGates(workspace, { ...request, tags, among });
    const run = await runWatched(workspace, plan, { ...options, quiet: true });
    const { report } = run;
    const red = report.gates.filter(isRedRow).map((row) => `✗ ${row.name} · `);
    const line = `${red.length > 0 ? '— ' : ''}${red.join('')}${summaryOf(report)}`;
    return { code: exitCodeOf(run), line, json: jsonOf(report, name, options.snuff) };
  } catch (cause) {
    const error = messageOf(cause);
    const finding: Finding = {
      id: `gate:${name}`,
      scope: 'gate',
      severity: 'crit',
      title: error,
      hint: 'snuff --check-config',
    };
    return { code: 1, line: `— ${error}`, json: { ok: false, findings: [finding], error } };
  }
}

/** `--all DIR`: one repo after another, each with its gates in parallel. */
export async function runAll(dir: string, request: GateRequest, options: ReportOptions): Promise<number> {
  const names = namesIn(dir).filter((name) => findManifest(join(dir, name)));
  if (names.length === 0) throw new UserError(`no folder in ${dir} has a snuff.yaml. Name the folder above the repos`);
  const repos: (RepoResult['json'] & { name: string })[] = [];
  let worst = 0;
  for (const name of names.sort()) {
    const { code, line, json } = await runRepo(join(dir, name), name, request, options);
    repos.push({ name, ...json });
    const isShown = !options.json && !(options.quiet && json.ok);
    if (isShown) writeLines(STDOUT, [`${markOf(json.ok, painterFor(STDOUT))} ${printable(`${name} ${line}`)}`]);
    worst = Math.max(worst, code);
    if (code > 1) break;
  }
  // A misspelt tag must not pass for a green run.
  if (request.tags && repos.every((repo) => repo.gates?.length === 0))
    throw new UserError('no repo has a gate with that tag. Fix --tag');
  const findings = repos.flatMap((repo) => repo.findings);
  if (options.json) writeLines(STDOUT, [JSON.stringify({ ok: worst === 0, findings, repos })]);
  return worst;
}
