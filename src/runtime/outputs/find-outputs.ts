import type { Stats } from 'node:fs';
import type { View } from '../fingerprint/view.js';
import { COMPILER_FOLDERS, DEV_SERVER_FOLDERS } from '../model/litter.js';
import { inDir, isWithin, nameOf, withinAny } from '../model/paths.js';
import type { OutputHints } from '../model/project.js';
import type { Scope } from '../model/snapshot.js';
import { lstatOf } from '../state/disk.js';
import { settledBefore } from '../state/stamp.js';
import {
  declaredRoots,
  type Files,
  ignoredEntriesIn,
  ignoredFilesAt,
  isBuildInfo,
  mayBeOutput,
} from './ignored-files.js';

/** A build or a gate, as far as its outputs are concerned. */
export interface Producer extends OutputHints {
  /** Where it may write. */
  area: Scope[];
  /** An app's folder. */
  dir?: string;
  /** Whether a folder that nothing names may be an output. */
  findsMore: boolean;
  /** The names of folders that are its tools' own, and never outputs. */
  products?: string[];
  /** Its tool keeps the state of its outputs in a folder of ours. */
  remembers?: boolean;
}

/** Only the programs and libraries near the top of a compiler's folder are followed. */
const COMPILER_INTERNALS = /^(?:\.|deps$|incremental$|build$|checkouts$|repositories$|tmp$)/;
const DEV_SERVER_INTERNALS = /^(?:\.?cache|dev|development|trace)$/;
/** Where people tell TypeScript to keep its build info, beside the app's own folder. */
const BUILD_INFO_FOLDERS = ['.cache', 'node_modules/.cache', 'node_modules/.tmp'];
/** An ignored folder may hold a data set. */
const MOST_FILES_SEARCHED = 2000;

function isShared(entry: string): boolean {
  return [...COMPILER_FOLDERS, ...DEV_SERVER_FOLDERS].includes(nameOf(entry));
}

/** The files and folders that are taken for a producer's outputs before it has been seen to write them. */
export function namedRoots(root: string, view: View, { declared, named, area, dir }: Producer): string[] {
  const entries = ignoredEntriesIn(view, area);
  const holders = named.flatMap((path) => {
    const holder = entries.find((entry) => isWithin(path, entry));
    const isElsewhere = view.checkout.isIgnored(path) && (isBuildInfo(path) || path.split('/').every(mayBeOutput));
    return holder ?? (isElsewhere ? path : []);
  });
  const cacheFolders = dir === undefined ? [] : BUILD_INFO_FOLDERS.map((name) => inDir(dir, name));
  const cached = ignoredFilesAt(root, view, cacheFolders, { depth: 2, most: MOST_FILES_SEARCHED }).keys();
  const buildInfo = dir === undefined ? [] : [...entries, ...cached].filter(isBuildInfo);
  // Through a link, the build writes somewhere that is not ours to empty.
  const isOwn = (path: string): boolean => !isShared(path) && !lstatOf(`${root}/${path}`)?.isSymbolicLink();
  return [...new Set([...declaredRoots(root, view, declared), ...[...holders, ...buildInfo].filter(isOwn)])];
}

/** Those, and the ones that are its own only if it writes there. */
export function hintedRoots(root: string, view: View, producer: Producer): string[] {
  return namedRoots(root, view, { ...producer, named: [...producer.named, ...producer.published] });
}

/** What is known of one run of a producer. */
export interface ProducerRun {
  startedAt: number;
  /** The roots that it was given, emptied or as its last run left them. */
  roots: string[];
  /** Whether a task that ran at the same time may have written the path. */
  isContested(path: string): boolean;
}

interface FoundOutputs {
  /** Files and folders that are the producer's alone. */
  roots: string[];
  /** Files that it may have written, or shares with another program. These are never removed or restored. */
  unclear: Files;
  /** Files under the roots that were there before it ran, and that it did not write. */
  leftovers: string[];
}

/** A compiler that has no output folder writes `x.js` beside `x.ts`. */
function isBesideItsSource(view: View, path: string): boolean {
  const stem = /^(.+?)(?:\.d)?\.[cm]?[jt]sx?(?:\.map)?$/.exec(path)?.[1];
  return stem !== undefined && ['ts', 'tsx', 'mts', 'cts'].some((end) => view.snapshot.get(`${stem}.${end}`));
}

/** Works out, after a producer has run, which ignored files it made. */
export function findOutputs(root: string, view: View, producer: Producer, run: ProducerRun): FoundOutputs {
  const wasWritten = (stats: Stats): boolean => !settledBefore(stats, run.startedAt);
  const isAllWritten = (files: Files): boolean => files.size > 0 && [...files.values()].every(wasWritten);
  const given = new Set([...run.roots, ...declaredRoots(root, view, producer.declared)]);
  const isGiven = withinAny([...given]);
  const roots = [...given];
  const leftovers: string[] = [];
  for (const path of hintedRoots(root, view, producer).filter((one) => !isGiven(one))) {
    const files = [...ignoredFilesAt(root, view, [path])];
    const unwritten = files.flatMap(([file, stats]) => (wasWritten(stats) ? [] : file));
    if (unwritten.length === files.length) continue;
    roots.push(path);
    for (const file of unwritten) leftovers.push(file);
  }
  const isClaimed = withinAny(roots);
  const unclear: Files = new Map();
  for (const entry of producer.findsMore ? ignoredEntriesIn(view, producer.area) : []) {
    if (isClaimed(entry) || producer.products?.includes(nameOf(entry))) continue;
    const isCompilers = COMPILER_FOLDERS.includes(nameOf(entry));
    const internals = isCompilers ? COMPILER_INTERNALS : DEV_SERVER_INTERNALS;
    const shared = { depth: isCompilers ? 3 : undefined, skips: (name: string) => internals.test(name) };
    const files = ignoredFilesAt(root, view, [entry], { most: MOST_FILES_SEARCHED, ...(isShared(entry) && shared) });
    const isFolder = lstatOf(`${root}/${entry}`)?.isDirectory();
    const isMade = (isFolder || isBesideItsSource(view, entry)) && isAllWritten(files);
    if (isMade && !isShared(entry) && !run.isContested(entry)) roots.push(entry);
    else if (isCompilers || [...files.values()].some(wasWritten)) {
      for (const [path, one] of files) if (!isClaimed(path) && mayBeOutput(path)) unclear.set(path, one);
    }
  }
  return { roots, unclear, leftovers };
}
