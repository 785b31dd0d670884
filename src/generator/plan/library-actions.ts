import { LIB_DIR } from '../../runtime/model/layout.js';
import { mark } from '../../runtime/model/marker.js';
import { parentOf } from '../../runtime/model/paths.js';
import { UserError } from '../../runtime/model/user-error.js';
import type { Survey } from '../detect/survey.js';
import { authorOf, entryAt, isMarked } from '../disk.js';
import { librarySource } from '../package-files.js';
import { markedFileAction } from './file-actions.js';
import type { FileAction, PlannedApp } from './plan.js';

/** Writes the library files that the apps' stacks need, and removes unedited ones that none needs any more. */
export async function libraryActions(survey: Survey, apps: PlannedApp[], force: boolean): Promise<FileAction[]> {
  const { root, ourScripts } = survey;
  const setups = apps.flatMap((app) => [...app.setups.values()]);
  const names = new Set(setups.flatMap(({ library = [] }) => ['step.sh', 'rewrite.sh', 'findings.sh', ...library]));
  const actions: FileAction[] = [];
  for (const name of [...names].sort()) {
    const path = `${LIB_DIR}/${name}`;
    // A link is someone's own build, as it is for the runtime.
    if (entryAt(root, path)?.kind === 'link') continue;
    const action = await markedFileAction(root, path, mark(librarySource(name)), force);
    if (action.status === 'conflict' && !isMarked(root, path)) {
      throw new UserError(`${path} is not ours, and the steps read it. Move it, or replace it with --force`);
    }
    actions.push(action);
  }
  const unused = ourScripts.filter((path) => parentOf(path) === LIB_DIR && !actions.some((it) => it.path === path));
  const removals = unused.map((path): FileAction => ({ path, status: 'remove', before: entryAt(root, path) }));
  return [...actions, ...removals.filter(({ before }) => authorOf(before) === 'ours')];
}
