import { basename, dirname, resolve } from 'node:path';
import { UserError } from '../model/user-error.js';
import { readBytes, statOf } from '../state/disk.js';
import { askGit, tryGit } from './git.js';
import { findRepo, type Repo } from './repo.js';

/** One ref of a push. A deletion has an empty source. */
export interface Push {
  source: string;
  ref: string;
  force: boolean;
}

/** Questions about somebody's git command, asked with its folder, variables and global options. */
export class UserCall {
  constructor(readonly globals: string[]) {}

  ask(...args: string[]): Promise<string | undefined> {
    return askGit('.', [...this.globals, ...args], { env: process.env });
  }

  /** The checkout whose history the command would act on. */
  async repo(): Promise<Repo | undefined> {
    if (this.globals.length === 0 && !process.env.GIT_DIR) return findRepo('.');
    const gitDir = await this.ask('rev-parse', '--absolute-git-dir');
    if (!gitDir) return undefined;
    const link = `${gitDir}/gitdir`;
    if (statOf(link)) return findRepo(dirname(resolve(gitDir, readBytes(link).toString().trim())));
    return findRepo(basename(gitDir) === '.git' ? gitDir : ((await this.ask('rev-parse', '--show-toplevel')) ?? ''));
  }

  /** What a push would send, by a dry run against the remote. */
  async pushes(args: string[]): Promise<Push[]> {
    const end = [...args, '--'].findIndex((arg) => arg === '--' || arg === '--end-of-options');
    // After the caller's options, so that none undoes it, and last, so that none takes it for a value.
    const rehearsal = args.toSpliced(end, 0, '--verbose', '--porcelain', '--no-verify', '--dry-run');
    const { stdout, stderr } = await tryGit('.', [...this.globals, 'push', ...rehearsal], { env: process.env });
    const lines = [...`${stdout}`.matchAll(/^(.)\t(.*):(\S+)\t/gm)];
    if (lines.length === 0 && !/^Done$/m.test(`${stdout}`)) {
      throw new UserError(`git cannot say what this would push: ${/^(fatal|error): (.*)/m.exec(stderr)?.[2]}`);
    }
    return lines.flatMap(([, flag = '', source = '', ref = '']) =>
      flag === '=' ? [] : { source: flag === '-' ? '' : source, ref, force: '+-'.includes(flag) },
    );
  }
}
