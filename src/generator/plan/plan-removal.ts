import { readdirSync } from 'node:fs';
import type { Agent } from '../../runtime/hooks/agent/agents.js';
import { MANIFEST_NAMES, STATE_DIR } from '../../runtime/model/layout.js';
import { nameOf } from '../../runtime/model/paths.js';
import { planAgentRemoval } from '../agents/plan-agents.js';
import { surveyRepo } from '../detect/survey.js';
import { authorOf, type DiskEntry, entryAt } from '../disk.js';
import { planHookRemoval } from './git-hooks.js';
import type { FileAction, Plan } from './plan.js';
import { withdrawRules } from './rule-files.js';
import { runtimeActions } from './runtime-actions.js';

const RULE_FILE = /^(?:\.(?:\w*ignore|gitattributes|typos\.toml)|MANIFEST\.in)$/;

/** Moves back the repo's own script that `--force` replaced, if there is one. */
function restoration(root: string, path: string, before: DiskEntry): FileAction[] | undefined {
  const backups = `${STATE_DIR}/backups`;
  const times = entryAt(root, backups)?.kind === 'folder' ? readdirSync(`${root}/${backups}`).sort().reverse() : [];
  for (const backup of times.map((time) => `${backups}/${time}/${path}`)) {
    const after = entryAt(root, backup);
    if ((after?.kind !== 'file' && after?.kind !== 'link') || authorOf(after) !== 'foreign') continue;
    return [
      { path, status: 'update', why: 'puts back the one that --force replaced', before, after },
      { path: backup, status: 'remove', before: after },
    ];
  }
  return undefined;
}

function removal(root: string, path: string): FileAction[] {
  const before = entryAt(root, path);
  if (!before) return [];
  const author = authorOf(before);
  if (author === 'ours') return restoration(root, path, before) ?? [{ path, status: 'remove', before }];
  return [{ path, status: 'keep', why: author === 'edited' ? 'edited' : 'not ours' }];
}

/** Goes by our markers alone, so it works when the manifest or a project file is broken or gone. */
export async function planRemoval(root: string, only: Agent[]): Promise<Plan> {
  const agents = planAgentRemoval(root, only.length > 0 ? only : undefined);
  const nothing = { root, apps: [], passedOver: [], checks: [], ownCalls: [], newChecks: [], additions: [] };
  if (only.length > 0) return { ...nothing, hooks: [], ...agents };
  const { ourScripts, paths, runtimePaths } = await surveyRepo(root);
  const ruleFiles = [...paths, ...runtimePaths].filter((path) => RULE_FILE.test(nameOf(path)));
  const hooks = await planHookRemoval(root);
  const files = [
    ...[...ourScripts, ...MANIFEST_NAMES].flatMap((path) => removal(root, path)),
    ...(ourScripts.length > 0 ? runtimeActions(root, new Map()) : []),
    ...ruleFiles.flatMap((path) => withdrawRules(root, path) ?? []),
    ...agents.files,
    ...hooks.files,
  ];
  const notes =
    ourScripts.length > 0
      ? [
          'Tools that were added to the apps stay, with their configuration',
          'Passes and logs stay in .git/snuff/ and .snuff/, with any backups. Both can be deleted',
        ]
      : [];
  notes.push(...agents.notes, ...hooks.notes);
  return { ...nothing, files, hooks: hooks.hooks, notes };
}
