import childProcess from 'node:child_process';
import Module from 'node:module';
import { basename, delimiter, resolve } from 'node:path';
import threads from 'node:worker_threads';
import { DISCOVERY, SHARED } from '../runtime/model/reads.js';
import { noteRead } from './files.js';
import { offerToThreads, withSession } from './handover.js';
import { IGNORED, type Reads, readFileSync, type Session, statSync } from './session.js';
import { before, type Foreign, wrap } from './wrap.js';

/** What runners and native packages ask a shell about the machine. */
const ASKS_THE_MACHINE = /^(?:cat \/proc\/cpuinfo|sysctl |getconf |ldd --version|which ldd)/;
const LARGEST_SCRIPT = 1_000_000;

/** A guess. The child has to confirm it, by a line in the log. */
function startsNode(reads: Reads, file: string, cwd: string, path = ''): boolean {
  if (file === 'node') return true;
  const folders = file.includes('/') ? [''] : path.split(delimiter);
  for (const program of folders.map((folder) => resolve(cwd, folder, file))) {
    const stats = statSync(program, { throwIfNoEntry: false });
    if (!stats?.isFile()) continue;
    noteRead(reads, 'file', program);
    if (stats.size > LARGEST_SCRIPT) return false;
    return program.includes('/node_modules/.bin/') || /^#!.*\bnode\b/.test(readFileSync(program, 'latin1'));
  }
  return false;
}

function childSession(reads: Reads, part = reads.part): Session {
  return { ...reads.session, part: part === SHARED || part === DISCOVERY ? undefined : part, token: undefined };
}

/** Until the child reports under the token, the part depends on everything. */
function announced(reads: Reads, part = reads.part): Session {
  const token = `${process.pid}.${threads.threadId}.${process.hrtime.bigint()}`;
  reads.note('child', token, part);
  return { ...childSession(reads, part), token };
}

/** The variables to start a program with. Undefined for one that cannot be observed. */
function variablesFor(reads: Reads, file: string, options: Foreign, part?: string): Foreign {
  const variables = options.env ?? process.env;
  if (reads.part === IGNORED) return undefined;
  if (!options.shell && file === process.execPath) return withSession(variables, childSession(reads, part));
  try {
    if (!options.shell && startsNode(reads, file, `${options.cwd ?? '.'}`, variables.PATH))
      return withSession(variables, announced(reads, part));
  } catch {
    // It is on a path that cannot be searched.
  }
  if (!ASKS_THE_MACHINE.test(file)) reads.note('all');
  return undefined;
}

/** esbuild's service is sent the text that it transforms. It reads files only for a request with `entries`. */
function observeEsbuild(reads: Reads, child: Foreign): void {
  before(child.stdin, 'write', ([packet]) => {
    if (!reads.isStarting && Buffer.from(packet).includes('\x07\0\0\0entries')) reads.note('all');
  });
}

/** `partOf` is for a runner that starts a process for each part. It may change the options. */
export type PartOfChild = (options: Foreign, child: Foreign) => string | undefined;

function observeSpawns(reads: Reads, partOf?: PartOfChild): void {
  wrap(childProcess.ChildProcess.prototype, 'spawn', (call, [options], child) => {
    if (basename(options.file) === 'esbuild' && options.args[1]?.startsWith('--service')) {
      const result = call(options);
      observeEsbuild(reads, child);
      return result;
    }
    const part = partOf?.(options, child);
    const env = Object.fromEntries(options.envPairs.map((pair: string) => pair.split(/=(.*)/s)));
    const variables = part !== IGNORED && variablesFor(reads, options.file, { cwd: options.cwd, env }, part);
    const envPairs = Object.entries(variables || {}).map(([name, value]) => `${name}=${value}`);
    return call(variables ? { ...options, envPairs } : options);
  });
  for (const name of ['spawnSync', 'execFileSync']) {
    wrap(childProcess, name, (call, given) => {
      const [file, args, options] = Array.isArray(given[1]) || !given[1] ? given : [given[0], [], given[1]];
      const env = variablesFor(reads, file, options ?? {});
      return env ? call(file, args ?? [], { ...options, env }) : call(...given);
    });
  }
  before(childProcess, 'execSync', ([command]) => variablesFor(reads, command, { shell: true }));
  before(process, 'execve', () => reads.note('all'));
}

/** A thread that is given variables or options of its own reads `NODE_OPTIONS` anew. */
function observeThreads(reads: Reads): void {
  offerToThreads(childSession(reads));
  wrap(threads, 'Worker', (create, [file, options]) => {
    const session = childSession(reads);
    const env = options?.env ?? (options?.execArgv && process.env);
    if (env && env !== threads.SHARE_ENV) return create(file, { ...options, env: withSession(env, session) });
    if (options?.execArgv) reads.note('all');
    offerToThreads(session);
    return create(file, options);
  });
}

function observeAddons(reads: Reads): void {
  const noteAddon = (path: string): unknown =>
    reads.harmlessAddons.test(path.replace(/.*\/node_modules\//s, '')) || reads.note('all');
  // Node opens an addon once, and a worker of Jest's then hands it to one test file after another.
  before(Module, '_load', ([path]) => /^\/.*\.node$/s.test(path) && noteAddon(path));
  wrap(process, 'dlopen', (call, args) => {
    const [addon, path] = args;
    const result = call(...args);
    noteAddon(path);
    // Rolldown also parses and transforms text, which is all that Vite needs of it to serve a module.
    for (const name of Object.keys(addon.exports).filter((key) => /^(?:Binding)?(?:Bundler|DevEngine)$/.test(key)))
      before(addon.exports, name, () => reads.isStarting || reads.note('all'));
    return result;
  });
}

/** Follows into each process and thread of Node. Any other code could read anything. */
export function observeChildren(reads: Reads, partOf?: PartOfChild): void {
  observeSpawns(reads, partOf);
  observeThreads(reads);
  observeAddons(reads);
}
