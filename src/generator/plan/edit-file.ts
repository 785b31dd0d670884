import { behindLinks, editedBytes, unusable } from '../../runtime/hooks/agent/wiring.js';
import { entryAt } from '../disk.js';
import { overwrite } from './file-actions.js';
import type { FileAction } from './plan.js';

/** A change to one of the user's files. `change` returns undefined to delete it, and `mode` is for a new one. */
export function editFile(
  root: string,
  name: string,
  why: string,
  change: (text: string) => string | undefined,
  mode?: number,
): FileAction {
  const path = behindLinks(root, name);
  const before = entryAt(root, path);
  if (before && before.kind !== 'file') throw unusable(name, 'is not a file');
  const edited = editedBytes(name, before?.content, change);
  if (edited === undefined) return { path, status: 'remove', before };
  const action = overwrite(path, before, edited, before ? undefined : mode);
  return action.status === 'identical' ? action : { ...action, why };
}
