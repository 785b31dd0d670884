import { setTimeout as sleep } from 'node:timers/promises';
import { positiveVariable } from '../model/numbers.js';
import { SENTINEL_VERSION } from '../model/pass.js';
import { suggest } from '../model/suggest.js';
import { UserError } from '../model/user-error.js';
import { askGit, git, tryGit } from './git.js';
import { narrowFetchFlags } from './version.js';

const SHARED_REF = `refs/snuff/passes/v${SENTINEL_VERSION}`;
const FILE = 'passes.jsonl';
const TIMEOUT_SECONDS = 60;
const MOST_ATTEMPTS = 30;
/** A push that is refused while the ref stands still is tried again only in case another holds the ref's lock. */
const MOST_REFUSALS = 3;

/** `name` if it is a remote; by default `origin`, or the only one. */
export async function chooseRemote(root: string, name?: string): Promise<string> {
  const remotes = (await askGit(root, ['remote']))?.match(/.+/g) ?? [];
  const chosen = name ?? (remotes.length === 1 ? `${remotes[0]}` : 'origin');
  if (remotes.includes(chosen as never)) return chosen;
  const advice = remotes.length > 0 ? suggest(chosen, remotes) : 'Add one with git remote add';
  throw new UserError(`no remote is named "${chosen}". ${advice}`);
}

/** One file on a remote, in a commit with no parent. Reading and writing it leave only objects in the local repo. */
export class SharedFile {
  constructor(
    private readonly root: string,
    private readonly remote: string,
    private readonly mostBytes: number,
  ) {}

  /** Git with no terminal, no dialog and a time limit. A CI system's askpass answers by itself, so it stays. */
  private async call(...args: string[]): Promise<string> {
    const seconds = positiveVariable('SNUFF_TIMEOUT') ?? TIMEOUT_SECONDS;
    const env = {
      GIT_TERMINAL_PROMPT: '0',
      GIT_ASKPASS: (process.env.CI && process.env.GIT_ASKPASS) || '',
      SSH_ASKPASS_REQUIRE: 'never',
      GCM_INTERACTIVE: 'never',
    };
    const { code, stdout, stderr } = await tryGit(this.root, args, { env, detached: true, timeoutMs: seconds * 1000 });
    if (code === 0) return stdout.toString();
    const problem = code === null ? `no answer in ${seconds}s` : stderr.trim();
    throw new UserError(`git ${args[0]} failed: ${problem}\nCheck your access to ${this.remote}, then try again`, 1);
  }

  /** The ref's commit, or '' when there is none. */
  private async tip(): Promise<string> {
    const refs = await this.call('ls-remote', '--', this.remote, SHARED_REF);
    return new RegExp(`^(\\w+)\t${SHARED_REF}$`, 'm').exec(refs)?.[1] ?? '';
  }

  /** A ref that holds no such file, or too large a one, reads as empty. */
  async read(): Promise<{ tip: string; text: string }> {
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      const tip = await this.tip();
      if (!tip) return { tip, text: '' };
      const quietly = [...(await narrowFetchFlags(this.root)), '--refmap='];
      // Another push may replace the commit meanwhile; the fetch then fails, or brings the other one.
      const failure = await this.call('fetch', ...quietly, '--', this.remote, SHARED_REF).then(
        () => undefined,
        (error) => error,
      );
      const listing = await this.call('ls-tree', '-l', '--full-tree', tip, FILE).catch(() => undefined);
      if (listing === undefined && (await this.tip()) !== tip) continue;
      if (listing === undefined && failure) throw failure;
      const [, blob, size] = / blob (\w+) +(\d+)/.exec(`${listing}`) ?? [];
      return { tip, text: blob && Number(size) <= this.mostBytes ? await this.call('cat-file', 'blob', blob) : '' };
    }
    throw new UserError(`${SHARED_REF} keeps moving on ${this.remote}. Try again`, 1);
  }

  private async commit(text: string): Promise<string> {
    const store = async (input: string, ...args: string[]): Promise<string> =>
      (await git(this.root, args, { input })).toString().trim();
    const blob = await store(text, 'hash-object', '-w', '--stdin');
    const tree = await store(`100644 blob ${blob}\t${FILE}\n`, 'mktree');
    // Written by hand, so that it needs no identity and is never signed.
    const who = `snuff <snuff@localhost> ${Math.floor(Date.now() / 1000)} +0000`;
    const commit = `tree ${tree}\nauthor ${who}\ncommitter ${who}\n\nShare passes\n`;
    return store(commit, 'hash-object', '-w', '-t', 'commit', '--stdin');
  }

  /** Replaces the text only if nobody has since it was read, and otherwise edits theirs. */
  async update(edit: (text: string) => string): Promise<void> {
    let refused = { tip: '', times: 0 };
    for (let attempt = 1; ; attempt++) {
      const { tip, text } = await this.read();
      const edited = edit(text);
      if (edited === text) return;
      const alone = ['--no-verify', '--no-follow-tags', '--no-signed', '--recurse-submodules=no'];
      const refspec = `${await this.commit(edited)}:${SHARED_REF}`;
      try {
        await this.call('push', ...alone, `--force-with-lease=${SHARED_REF}:${tip}`, '--', this.remote, refspec);
        return;
      } catch (error) {
        refused = { tip, times: refused.tip === tip ? refused.times + 1 : 1 };
        if (refused.times >= MOST_REFUSALS || attempt >= MOST_ATTEMPTS) throw error;
        await sleep(Math.random() * 100 * attempt);
      }
    }
  }
}
