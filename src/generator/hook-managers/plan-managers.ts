import { existsSync } from 'node:fs';
import { repoAt } from '../../runtime/git/repo.js';
import { GIT_HOOKS, type GitHook, type HookAction, linesCalling } from '../../runtime/hooks/git/install.js';
import { type HookManager, hookManagers, managerFile } from '../../runtime/hooks/git/managers.js';
import { UserError } from '../../runtime/model/user-error.js';
import { tryRead } from '../../runtime/state/disk.js';
import { groupBy } from '../detect/survey.js';
import { editFile } from '../plan/edit-file.js';
import type { HookPlan } from '../plan/git-hooks.js';
import { husky } from './husky.js';
import { lefthook } from './lefthook.js';
import { preCommit } from './pre-commit.js';
import type { Wiring } from './wiring.js';

const WIRINGS: Record<HookManager['name'], Wiring> = { husky, lefthook, 'pre-commit': preCommit };

/** Adds our line to the manager's files. A hook whose line cannot be added keeps its advice. */
export function planManagerLines(root: string, hooks: HookAction[]): HookPlan {
  const managed = hooks.filter((hook) => hook.manager);
  const manager = managed[0]?.manager;
  if (!manager || !WIRINGS[manager.name].edits.test(manager.path)) return { hooks, files: [], notes: [] };
  const wiring = WIRINGS[manager.name];
  const added = new Set<GitHook>();
  const lacking = managed.filter(({ advice }) => advice).map(({ name }) => name);
  const files = [...groupBy(lacking, (name) => managerFile(manager, name))].map(([path, names]) => {
    const addTo = (text: string, name: GitHook): string => {
      const edited = wiring.add(path, text, name);
      if (edited !== text) added.add(name);
      return edited;
    };
    return editFile(root, path, `adds our ${names.join(', ')}`, (text) => names.reduce(addTo, text), wiring.mode);
  });
  const unstarted = managed.filter(({ path }) => !existsSync(path)).map(({ name }) => name);
  return {
    hooks: hooks.map((hook) => (added.has(hook.name) ? { ...hook, advice: undefined } : hook)),
    files,
    notes: unstarted.length > 0 ? [`Run ${wiring.installCommand(unstarted)}, so that git starts these hooks`] : [],
  };
}

function withoutOurLines(wiring: Wiring, path: string, text: string, names: GitHook[]): string | undefined {
  if (!wiring.edits.test(path)) return text;
  try {
    return names.reduce<string | undefined>((left, name) => left && wiring.remove(path, left, name), text);
  } catch (error) {
    // A broken file must not stop the rest of a removal.
    if (error instanceof UserError) return text;
    throw error;
  }
}

/** Takes our lines out of every manager's files, and names those that have to stay. */
export function planManagerRemoval(root: string, hooksFolder: string): Omit<HookPlan, 'hooks'> {
  const plan: Omit<HookPlan, 'hooks'> = { files: [], notes: [] };
  for (const manager of hookManagers(repoAt(root), hooksFolder)) {
    for (const [path, names] of groupBy([...GIT_HOOKS], (name) => managerFile(manager, name))) {
      const callsIn = (text = ''): string[] => names.flatMap((name) => linesCalling(text, name));
      if (callsIn(tryRead(`${root}/${path}`)).length === 0) continue;
      const action = editFile(root, path, 'takes out our hooks', (text) => {
        const left = withoutOurLines(WIRINGS[manager.name], path, text, names);
        plan.notes.push(
          ...callsIn(left).map((line) => `${path} still calls us, and will fail. Take out "${line.trim()}"`),
        );
        return left;
      });
      if (action.status !== 'identical') plan.files.push(action);
    }
  }
  return plan;
}
