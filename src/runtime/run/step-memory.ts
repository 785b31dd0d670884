import { mkdirSync } from 'node:fs';
import type { Repo } from '../git/repo.js';
import type { Command } from '../model/check.js';
import { digestOf } from '../model/digest.js';
import type { StepMemory } from '../model/traits.js';
import type { CommandTask } from '../plan/task.js';
import { namesIn } from '../state/disk.js';
import { tryRemove } from '../state/remove.js';
import { hasChangedGlobals } from '../tools/caches/build-info.js';

/**
 * Gives an incremental tool folders for what it remembers, less what no longer holds. `settings` stands for the tools
 * and the installed packages. `hasOldOutputs` says that the disk still holds just what the last run made.
 */
export function withMemory(
  command: Command,
  { stateDir }: Repo,
  { check, name, traits, cache }: CommandTask,
  settings: unknown,
  hasOldOutputs: boolean,
): Command {
  if (!traits?.remembers) return command;
  // Linters pass over node_modules.
  const folder = `${stateDir}/node_modules/memory/${digestOf([check.id, name])}`;
  const current = digestOf(settings);
  for (const old of namesIn(folder)) if (old !== current || cache === 'force') tryRemove(`${folder}/${old}`);
  const [checks, outputs] = [`${folder}/${current}/checks`, `${folder}/${current}/outputs`];
  if (!hasOldOutputs) tryRemove(outputs);
  const states = [checks, outputs].flatMap((at) => namesIn(at).map((file) => `${at}/${file}`));
  for (const path of states.filter(hasChangedGlobals)) tryRemove(path);
  mkdirSync(`${folder}/${current}`, { recursive: true });
  const memory: StepMemory = traits.remembers === 'outputs' ? { checks, outputs } : { checks };
  return { ...command, env: { ...command.env, SNUFF_MEMORY: JSON.stringify(memory) } };
}
