import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import { tryRead } from '../../state/disk.js';

interface Program {
  fileNames?: string[];
  fileInfos?: { version?: string; affectsGlobalScope?: boolean }[];
}

const SHA_256 = /^[\da-f]{64}$/;

/**
 * Whether a source that declared globals has changed since tsc wrote the build info at this absolute path. tsc checks
 * the other files again only if the new text declares some too, so it misses the loss of the last one.
 */
export function hasChangedGlobals(path: string): boolean {
  const info: (Program & { program?: Program }) | undefined = parse(tryRead(path) ?? '');
  const { fileNames = [], fileInfos = [] } = info?.program ?? info ?? {};
  return fileInfos.some(({ version = '', affectsGlobalScope }, index) => {
    const source = resolve(path, '..', fileNames[index] ?? '');
    if (!affectsGlobalScope || !SHA_256.test(version) || source.includes('/node_modules/')) return false;
    const text = tryRead(source)?.replace(/^\uFEFF/, '');
    return text !== undefined && createHash('sha256').update(text).digest('hex') !== version;
  });
}
