import { resolve } from 'node:path';
import { dotenvFiles } from '../fingerprint/gate-inputs.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { toRaw } from '../git/raw-path.js';
import type { Repo } from '../git/repo.js';
import type { Command } from '../model/check.js';
import { failed, type Result, skipped } from '../model/outcome.js';
import type { Gate } from '../model/project.js';
import type { CommandTask } from '../plan/task.js';
import { findProgram } from '../process/find-program.js';
import { statOf } from '../state/disk.js';
import { filesCommand } from './files-command.js';
import { programVariables } from './gate-programs.js';
import { logPath } from './log.js';

/** `env:` wins, then the process's environment, then the dotenv files, the later over the earlier. */
async function variablesOf(repo: Repo, gate: Gate): Promise<Record<string, string>> {
  if (gate.dotenv.length === 0) return gate.env;
  const { parseDotenv, readText } = await import('../config/parsers.js');
  const loaded = dotenvFiles(repo, gate).flatMap((path) =>
    Object.entries(parseDotenv(readText(resolve(repo.root, path)) ?? '')),
  );
  return { ...Object.fromEntries(loaded.filter(([name]) => process.env[name] === undefined)), ...gate.env };
}

export function missingFolderMessage(gate: Gate): string {
  return `its cwd, ${gate.cwd}, is not a folder. Create it, or fix cwd: in snuff.yaml`;
}

/** The gate's command, ready to run, or the result that makes running it pointless. `ask` runs its `when:`. */
export async function prepareGate(
  workspace: Workspace,
  gate: Gate,
  { command: planned, files }: CommandTask,
  { fixes, ask }: { fixes: boolean; ask(condition: Command): Promise<Result> },
): Promise<Command | Result> {
  const { repo } = workspace;
  if (files?.length === 0) return skipped({ kind: 'no-changes' });
  const env = { ...programVariables(workspace, gate), ...(await variablesOf(repo, gate)) };
  const command = { ...planned, env };
  const shell = (name: string, line: string): Command => ({ ...command, name, argv: ['sh', '-c', line], retries: 0 });
  if (!statOf(command.cwd)?.isDirectory()) return failed({ kind: 'setup', message: missingFolderMessage(gate) });
  const condition = gate.when === undefined ? undefined : await ask(shell('when', gate.when));
  if (condition?.status === 'fail')
    return condition.reason.kind === 'exit' ? skipped({ kind: 'condition' }) : condition;
  const tools = gate.requires.filter((name) => !findProgram(name, command.cwd, env.PATH));
  if (tools.length > 0) return failed({ kind: 'missing-tool', tools });
  const names = gate.requiresEnv.filter((name) => !(env[name] ?? process.env[name]));
  if (names.length > 0) return failed({ kind: 'missing-env', names });
  const line = (name: 'run' | 'fix'): string => {
    const parts = gate.withFiles?.[name];
    if (!parts || !files) return gate[name] as string;
    const paths = files.map((path) => `${toRaw(gate.foreignRoot ?? repo.root)}/${path}`);
    return filesCommand(parts, paths, command.cwd, `${logPath(repo.stateDir, gate.name, name)}.sh`);
  };
  return {
    ...command,
    argv: ['sh', '-c', line('run')],
    fix: fixes && gate.fix ? shell('fix', line('fix')) : undefined,
  };
}
