import { structuredPatch } from 'diff';
import { authorship, markedChecksum } from '../../runtime/model/marker.js';
import { authorOf, type DiskEntry, entryAt } from '../disk.js';
import { pastVersions } from '../git-queries.js';
import type { FileAction } from './plan.js';

export const PLAIN = 0o644;
export const EXECUTABLE = 0o755;

/** Makes the file hold `content`, whatever it held. A file that exists keeps its permissions. */
export function overwrite(path: string, before: DiskEntry | undefined, content: Buffer, mode = PLAIN): FileAction {
  if (!before) return { path, status: 'create', after: { kind: 'file', content, mode } };
  if (before.kind === 'folder' || before.kind === 'other') return { path, status: 'conflict', why: 'not a file' };
  const keepsMode = before.kind === 'file' && (mode === PLAIN || (before.mode & 0o100) !== 0);
  if (keepsMode && before.content.equals(content)) return { path, status: 'identical' };
  return { path, status: 'update', before, after: { kind: 'file', content, mode: keepsMode ? before.mode : mode } };
}

function diffOf(from: string, to: string): string {
  const comparable = (script: string) => script.replaceAll('\r\n', '\n').replace(/^# Written by create-snuff.*\n/m, '');
  const { hunks } = structuredPatch('', '', comparable(from), comparable(to), '', '', { context: 1 });
  return hunks.map(({ lines }) => lines.join('\n')).join('\n ...\n');
}

async function explainEdit(root: string, path: string, edited: string, wanted: string): Promise<Partial<FileAction>> {
  const checksum = markedChecksum(edited) ?? '';
  if (checksum === markedChecksum(wanted)) return { why: 'edited, and kept; its template has not changed' };
  for await (const version of pastVersions(root, path, checksum)) {
    if (markedChecksum(version) === checksum && authorship(version) === 'ours') {
      return { why: 'edited, and kept; its template has changed since', diff: diffOf(version, wanted) };
    }
  }
  return {
    why: 'edited, and kept; its template has changed, and now differs from yours',
    diff: diffOf(edited, wanted),
  };
}

/** For a file that carries our marker: only an unedited one is replaced, unless `force` is set. */
export async function markedFileAction(root: string, path: string, text: string, force: boolean): Promise<FileAction> {
  const before = entryAt(root, path);
  const action = overwrite(path, before, Buffer.from(text), text.startsWith('#!') ? EXECUTABLE : PLAIN);
  const author = authorOf(before);
  if (action.status !== 'update' || author === 'ours') return action;
  if (force) return { ...action, backUp: true, why: 'replaced, with a backup' };
  if (before?.kind !== 'file' || author === 'foreign') return { path, status: 'conflict', why: 'not ours, and kept' };
  return { path, status: 'conflict', ...(await explainEdit(root, path, before.content.toString(), text)) };
}
