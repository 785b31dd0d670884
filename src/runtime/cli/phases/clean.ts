import { forget } from '../../cache/record.js';
import type { Workspace } from '../../fingerprint/workspace.js';
import { REPO_CHECK_ID } from '../../model/layout.js';
import { STDOUT, writeLines } from '../../report/terminal.js';
import type { ReportOptions } from '../run-and-report.js';

/** `--clean`: forgets the passes of the named checks, or of all. */
export function cleanSentinels(
  { repo, project }: Workspace,
  only: string[] | undefined,
  options: ReportOptions,
): number {
  const ids = only ?? [REPO_CHECK_ID, ...project.apps.map((app) => app.id), ...project.gates.map((gate) => gate.name)];
  for (const id of ids) forget(repo, id);
  if (options.json) writeLines(STDOUT, [JSON.stringify({ ok: true, cleaned: ids })]);
  else if (!options.quiet)
    writeLines(STDOUT, [`${options.command}: deleted the sentinels of ${only?.join(', ') ?? 'every check'}`]);
  return 0;
}
