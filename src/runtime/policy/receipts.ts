import type { Workspace } from '../fingerprint/workspace.js';
import type { Repo } from '../git/repo.js';
import { revisionOf } from '../git/revisions.js';
import { digest } from '../model/digest.js';
import type { Revision } from '../model/snapshot.js';
import { UserError } from '../model/user-error.js';
import { readBytes, statOf } from '../state/disk.js';
import { policyHome } from './home.js';
import { append, logEvent } from './journal.js';
import { FORMAT_VERSION } from './model.js';
import type { Subject } from './subject.js';

/** Past this many uncommitted files, a receipt does not list them, and `next` cannot say which have changed. */
const MOST_FILES = 2000;

export interface Receipt {
  gate: string;
  /** `skip` is a declared gate whose `when:` was false. That is enough for `ci`, and for nothing else. */
  status: 'pass' | 'fail' | 'skip';
  source: string;
  summary?: string;
  content: string;
  branch?: string;
  revision?: Revision;
  /** For a sign-off: the branches that it showed. One without them is older, and covers every push. */
  branches?: string[];
  /** It also covers a push that drops commits from those. */
  force?: boolean;
}

export function receiptsFolder(repo: Repo): string {
  return `${policyHome(repo)}/receipts`;
}

function fileOf(repo: Repo, gate: string): string {
  const name = encodeURIComponent(gate);
  return `${receiptsFolder(repo)}/${name.length > 200 ? digest(gate) : name}.jsonl`;
}

function parseLine(line: string): (Receipt & { version: number }) | undefined {
  try {
    return JSON.parse(line.trim());
  } catch {
    // Its writer was killed, and so never reported it as recorded.
    return undefined;
  }
}

/** The gate's last receipt with that value in the field. Only lines that hold the value are parsed. */
export function latestReceipt(
  repo: Repo,
  gate: string,
  field: keyof Receipt,
  value: string,
  counts = (_: Receipt): boolean => true,
): Receipt | undefined {
  const file = fileOf(repo, gate);
  const lines = statOf(file) ? readBytes(file).toString().split('\n') : [];
  const wanted = JSON.stringify(value);
  for (const line of lines.reverse()) {
    const receipt = line.includes(wanted) ? parseLine(line) : undefined;
    // Where file names ignore case, two gates may share a file.
    if (receipt?.gate !== gate || receipt[field] !== value) continue;
    if (receipt.version > FORMAT_VERSION)
      throw new UserError(`${file} is from a later release. Upgrade create-snuff-bins`);
    if (counts(receipt)) return receipt;
  }
  return undefined;
}

export async function recordReceipt(
  { repo, tree }: Workspace,
  { snapshot, content, head }: Subject,
  result: Pick<Receipt, 'gate' | 'status' | 'source' | 'summary' | 'branches' | 'force'>,
): Promise<Receipt> {
  const revision = snapshot === head.snapshot ? { commit: head.commit, changes: {} } : revisionOf(tree, snapshot);
  const isListed = Object.keys(revision.changes).length <= MOST_FILES;
  const receipt = { ...result, content, branch: tree.branch };
  await append(repo, fileOf(repo, result.gate), { ...receipt, revision: isListed ? revision : undefined }, true);
  await logEvent(repo, 'receipt', { gate: result.gate, status: result.status, content });
  return receipt;
}
