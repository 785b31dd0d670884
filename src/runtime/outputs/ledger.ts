import type { View } from '../fingerprint/view.js';
import type { Repo } from '../git/repo.js';
import { digest } from '../model/digest.js';
import { lstatOf } from '../state/disk.js';
import { seal, unseal } from '../state/memo.js';
import { tryRemove } from '../state/remove.js';
import { settledBefore, stampOf } from '../state/stamp.js';
import { tryWriteAnew } from '../state/write-whole.js';
import { ignoredFilesAt, isBuildInfo } from './ignored-files.js';
import { isSameOutput, type OutputFile, type OutputFiles, readOutput } from './output-file.js';

const VERSION = 'ledger 2';

/** What make, ninja and their kin go by. */
const COMPILER_STATE = /(?:\.o|\.obj|\.class|\/\.ninja_log)$/;

type Stamps = Record<string, string>;

/** What a producer is made from, as far as an incremental build cannot be trusted to notice a change. */
export interface Sources {
  /** The ids of its own inputs, by path. */
  ids: Record<string, string>;
  /** A digest of those that configure it, and of all that it reads elsewhere. */
  config: string;
}

/** What a producer's last run or restore left in this checkout. */
export interface Ledger {
  /** Kept only where the files hold an incremental compiler's state. */
  madeFrom?: Sources;
  /** The cache key that the files are the outputs of. Absent when the run failed, or its inputs did not stand still. */
  key?: string;
  /** The key of the run that made them, where a later key has taken them over. */
  builtAs?: string;
  at: number;
  roots: string[];
  files: Record<string, OutputFile & { stamp: string }>;
  unclear: Stamps;
  /** Files that other tasks of ours wrote under the roots. They may stay until the outputs are next replaced. */
  guests: Stamps;
}

export function emptyLedger(): Ledger {
  return { at: Date.now(), roots: [], files: {}, unclear: {}, guests: {} };
}

function ledgerPath({ stateDir }: Repo, check: string): string {
  return `${stateDir}/built/${digest(check)}`;
}

export function readLedger(repo: Repo, check: string): Ledger | undefined {
  const content = unseal(ledgerPath(repo, check), VERSION);
  return content && JSON.parse(content.toString());
}

export function writeLedger(repo: Repo, check: string, ledger: Ledger): void {
  tryWriteAnew(ledgerPath(repo, check), seal(Buffer.from(JSON.stringify(ledger)), VERSION));
}

export function removeLedger(repo: Repo, check: string): void {
  tryRemove(ledgerPath(repo, check));
}

export function stampAt(root: string, path: string): string {
  return stampOf(lstatOf(`${root}/${path}`));
}

/** The files under `roots` as they are now. Only those that the ledger cannot answer for are read. */
export async function readOutputs(root: string, view: View, roots: string[], ledger?: Ledger): Promise<OutputFiles> {
  const files: OutputFiles = {};
  for (const [path, stats] of ignoredFilesAt(root, view, roots)) {
    const known = ledger?.files[path];
    const isAsNoted = ledger && known?.stamp === stampOf(stats) && settledBefore(stats, ledger.at);
    files[path] = isAsNoted ? known : await readOutput(`${root}/${path}`, stats);
  }
  return files;
}

/** Whether the disk holds what the ledger says, and nothing more. */
export function isIntact(root: string, ledger: Ledger, onDisk: OutputFiles): boolean {
  const isGuest = (path: string): boolean => ledger.guests[path] === stampAt(root, path);
  return (
    Object.entries(ledger.files).every(([path, file]) => isSameOutput(onDisk[path], file)) &&
    Object.keys(onDisk).every((path) => path in ledger.files || isGuest(path)) &&
    Object.entries(ledger.unclear).every(([path, stamp]) => stampAt(root, path) === stamp)
  );
}

/** A tool that keeps no state gains nothing by its old outputs, and an edit may have ended one of them. */
export function sourcesToKeep(files: OutputFiles, sources: () => Sources): Sources | undefined {
  return Object.keys(files).some((path) => isBuildInfo(path) || COMPILER_STATE.test(path)) ? sources() : undefined;
}

/** Whether a run may start from the last one's outputs. A compiler goes by its own sources' times, and removes nothing. */
export function mayBuildOn(root: string, { madeFrom, at }: Ledger, sources: () => Sources): boolean {
  if (!madeFrom) return false;
  const { ids, config } = sources();
  const looksNew = (path: string): boolean => (lstatOf(`${root}/${path}`)?.mtimeMs ?? 0) >= at;
  const isNoticed = ([path, id]: [string, string]): boolean => ids[path] === id || (path in ids && looksNew(path));
  return madeFrom.config === config && Object.entries(madeFrom.ids).every(isNoticed);
}
