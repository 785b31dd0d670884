import fs from 'node:fs';
import Module from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getOrMake } from '../runtime/model/get-or-make.js';
import { DISCOVERY, FOR_A_PART, moduleNameOf, SHARED } from '../runtime/model/reads.js';
import { noteInstalledCode } from './installed-code.js';
import { type Reads, readdirSync, realpathSync } from './session.js';
import { before, type Foreign, wrap } from './wrap.js';

type PathKind = 'file' | 'exists' | 'list' | 'wrote';

const KINDS: Record<PathKind, string[]> = {
  file: ['readFile', 'stat', 'lstat', 'copyFile', 'readlink', 'openAsBlob'],
  exists: ['exists', 'access', 'realpath'],
  list: ['readdir', 'opendir'],
  wrote: ['writeFile', 'appendFile', 'mkdir', 'mkdtemp', 'rm'],
};
const PACKAGE = /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/s;
const MOST_FILES_WALKED = 5000;

const realFolders = new Map<string, string>();
const missingFolders = new Set<string>();
let isLooking = false;

/** It need not exist. */
function realFolder(folder: string): string {
  return getOrMake(realFolders, folder, () => {
    try {
      return realpathSync.native(folder);
    } catch {
      const missing = join(realFolder(dirname(folder)), basename(folder));
      missingFolders.add(missing);
      return missing;
    }
  });
}

/** A workspace's packages are links in node_modules. Undefined for a descriptor. */
function pathOf(given: Foreign): string | undefined {
  const text = given?.protocol === 'file:' ? fileURLToPath(given.href) : Buffer.isBuffer(given) ? `${given}` : given;
  if (typeof text !== 'string') return undefined;
  const path = resolve(text);
  const link = PACKAGE.exec(path)?.[0];
  return link ? realFolder(link) + path.slice(link.length) : path;
}

/** The file of the nearest function that is neither Node's nor ours. Empty when Node loads a module. */
function caller(): string {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_: Error, frames: unknown) => frames, stackTraceLimit: 24 });
  const frames = new Error().stack as unknown as NodeJS.CallSite[];
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  const isPassedOver = /^node:(?:fs|internal\/(?:fs|util))|graceful-fs/;
  const files = frames.flatMap((frame) => frame.getFileName() ?? []);
  return files.find((file) => file !== __filename && !isPassedOver.test(file)) ?? '';
}

/** Notes a read of a path, in whatever form `fs` takes it. */
export function noteRead(reads: Reads, kind: PathKind, given: unknown, part?: string): void {
  if (isLooking) return;
  isLooking = true;
  try {
    const absolute = pathOf(given);
    const path = absolute && reads.inRepo(absolute);
    const isToolsOwn = (): boolean => part === undefined && reads.part === SHARED && !!reads.ownCode?.test(caller());
    // A package may lie in a store outside the repo.
    if (absolute && /(?:^|\/)node_modules(?:\/|$)/.test(path ?? absolute)) {
      const [folder = '', name = '.'] = PACKAGE.exec(absolute) ?? [];
      if (name[0] === '.' || kind !== 'file' || missingFolders.has(folder)) return;
      const isResolving = reads.session.runner && !reads.isStarting && isToolsOwn();
      reads.note('package', name, isResolving ? FOR_A_PART : part);
      if (!isResolving) noteInstalledCode(reads, absolute);
    } else if (path) {
      const own = kind === 'list' && reads.isStarting ? DISCOVERY : FOR_A_PART;
      const isForSettings =
        kind === 'file' && basename(path) === 'package.json' && reads.manifestReaders?.test(caller());
      reads.note(kind, path, isForSettings || (kind !== 'wrote' && isToolsOwn()) ? own : part);
    }
  } catch {
    // The call itself is about to refuse such a path.
  } finally {
    isLooking = false;
  }
}

function noteTree(reads: Reads, given: unknown): void {
  const top = pathOf(given);
  const paths = top && reads.inRepo(top) ? [top] : [];
  for (const path of paths) {
    if (paths.length > MOST_FILES_WALKED) {
      reads.note('all');
      return;
    }
    try {
      for (const name of readdirSync(path)) paths.push(join(path, name));
      noteRead(reads, 'list', path);
    } catch {
      noteRead(reads, 'file', path);
    }
  }
}

function observeCalls(name: string, look: (args: Foreign[]) => void): void {
  for (const owner of [fs, fs.promises] as Foreign[]) {
    for (const variant of [name, `${name}Sync`]) {
      before(owner[variant], 'native', look);
      before(owner, variant, look);
    }
  }
}

/** A module that is not found may be there tomorrow. Node asks this function too when an `import` fails. */
function observeModules(reads: Reads): void {
  wrap(Module, '_resolveFilename', (call, args) => {
    try {
      const found = call(...args);
      if (found.startsWith('/')) noteRead(reads, 'file', found, reads.part);
      return found;
    } catch (error) {
      reads.note('name', moduleNameOf(`${args[0]}`));
      throw error;
    }
  });
}

export function observeFiles(reads: Reads): void {
  for (const [kind, names] of Object.entries(KINDS) as [PathKind, string[]][]) {
    for (const name of names) {
      observeCalls(name, ([path, options]) =>
        kind === 'list' && options?.recursive ? noteTree(reads, path) : noteRead(reads, kind, path),
      );
    }
  }
  observeCalls('open', ([path, flags]) =>
    noteRead(reads, typeof flags === 'string' && /^(?:w|a[sx]?$)/.test(flags) ? 'wrote' : 'file', path),
  );
  observeCalls(
    'access',
    ([path, mode]) => typeof mode === 'number' && mode & fs.constants.X_OK && noteRead(reads, 'file', path),
  );
  before(process, 'loadEnvFile', ([path = '.env']) => noteRead(reads, 'file', path));
  observeCalls('cp', ([path]) => noteTree(reads, path));
  observeCalls('glob', () => reads.note('all'));
  // From here on the file may be read under a name outside the repo.
  for (const name of ['link', 'symlink', 'rename']) {
    observeCalls(name, ([from, to]) => {
      const target = pathOf(name === 'symlink' && typeof from === 'string' ? resolve(`${to}`, '..', from) : from);
      if (target && reads.inRepo(target) && !reads.inRepo(pathOf(to) ?? '')) reads.note('all');
    });
  }
  observeModules(reads);
}
