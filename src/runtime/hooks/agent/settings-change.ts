import { relative } from 'node:path';
import type { Repo } from '../../git/repo.js';
import { tryRead } from '../../state/disk.js';
import { wiredAgents } from './descriptors.js';
import { HARNESSES } from './harnesses.js';
import { type Caller, readNote, writeNote } from './turn-note.js';

export function disablesHooks(file: string): boolean {
  return /"disableAllHooks"\s*:\s*true/.test(tryRead(file) ?? '');
}

/**
 * `snuff hook settings`. Claude Code loads its settings again as soon as they change, so a turn could switch off the
 * hook that would report it. Returns the answer that keeps the old ones in force.
 */
export function holdSettings(repo: Repo, caller: Caller): object | undefined {
  const { source, file_path: file } = caller.payload;
  const note = readNote(repo, caller);
  const isOff =
    disablesHooks(`${file}`) || (source === 'project_settings' && !wiredAgents(repo.root).includes('claude'));
  if (!note?.isOpen || !isOff) return undefined;
  writeNote(repo, caller, { ...note, switchedOff: relative(repo.root, `${file}`) });
  return HARNESSES.claude.block('snuff: the hooks stay on for this session, since a turn switched them off');
}
