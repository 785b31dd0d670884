import { lacksFolder } from '../../doctor/checks.js';
import type { Workspace } from '../../fingerprint/workspace.js';
import { timeoutOf } from '../../model/check.js';
import { UserError } from '../../model/user-error.js';
import { plural } from '../../report/compact.js';
import { printable, STDOUT, writeLines } from '../../report/terminal.js';
import { missingFolderMessage } from '../../run/prepare-gate.js';
import type { ReportOptions } from '../run-and-report.js';

/** `--list`. */
export function printGates(workspace: Workspace, chosen: Set<string>, { json }: ReportOptions): number {
  const { apps, gates } = workspace.project;
  const entries = [
    ...apps.map(({ id, needs, gates, timeout }) => ({
      name: id,
      kind: 'app',
      tags: [],
      needs: [...needs, ...gates],
      timeout,
    })),
    ...gates.map((gate) => {
      const { name, tags, when, manual } = gate;
      const needs = [...gate.needs, ...gate.steps.map(({ app, step }) => `${app}:${step}`)];
      return { name, kind: 'gate', tags, needs, when, timeout: timeoutOf(gate), manual };
    }),
  ].filter(({ name }) => chosen.has(name));
  const lines = entries.map(({ name, kind, timeout, ...rest }) => {
    const facts = Object.entries({ app: kind === 'app', ...rest, timeout: timeout && `${timeout}s` });
    const words = facts.flatMap(([key, value]) => (value === true ? key : `${value || ''}` ? `${key}: ${value}` : []));
    return printable([name, ...words].join(' · '));
  });
  writeLines(STDOUT, json ? [JSON.stringify({ ok: true, gates: entries })] : lines);
  return 0;
}

/** `--check-config`. The manifest was validated when the workspace was opened. */
export function checkConfig(workspace: Workspace, { json, quiet }: ReportOptions): number {
  const { manifest, apps, gates } = workspace.project;
  const homeless = gates.filter((gate) => lacksFolder(workspace, gate));
  const problems = homeless.map((gate) => printable(`${manifest}: ${gate.name}: ${missingFolderMessage(gate)}`));
  if (problems.length > 0) throw new UserError(problems.join('\n'));
  const line = `${manifest} ok: ${plural(gates.length, 'gate')}${apps.length > 0 ? `, ${plural(apps.length, 'app')}` : ''}`;
  if (json || !quiet) writeLines(STDOUT, [json ? JSON.stringify({ ok: true, manifest }) : line]);
  return 0;
}
