import { resolve } from 'node:path';
import { mainStateDirOf, type Repo } from '../git/repo.js';
import type { Tool } from '../model/check.js';
import { digest } from '../model/digest.js';
import { getOrMake } from '../model/get-or-make.js';
import { foldersAbove, inDir, isWithin } from '../model/paths.js';
import { capture } from '../process/capture.js';
import { findProgram } from '../process/find-program.js';
import { readBytes, realPathOf, statOf } from '../state/disk.js';
import { MemoTable } from '../state/memo.js';
import { settledBefore, stampOf } from '../state/stamp.js';
import type { FileDigests } from './file-digests.js';
import { isShim, VersionSelectors } from './version-selectors.js';

const PROBE_TIMEOUT_MS = 30_000;
const INSTALLED_PROGRAMS = ['node_modules/.bin', '.venv/bin'];
const LARGEST_WRAPPER_BYTES = 65_536;

/** Starts the version of a shell script that is known by its bytes, among which people do put tokens. */
export const SCRIPT = 'shell script';

function isShellScript(path: string): boolean {
  return (
    (statOf(path)?.size ?? Infinity) < LARGEST_WRAPPER_BYTES && /^#!.*sh\b/.test(readBytes(path).toString('latin1'))
  );
}

interface Program {
  path: string;
  stamp: string;
  shim: boolean;
  memoisable: boolean;
}

/** The versions of programs on PATH. A program is asked once, and again when it or what selects it changes. */
export class ToolVersions {
  private readonly memo: MemoTable;
  private readonly selectors = new VersionSelectors();
  private readonly programs = new Map<string, Program | undefined>();
  private readonly onPath = new Map<string, boolean>();
  private readonly answers = new Map<string, Promise<string>>();

  constructor(
    private readonly repo: Repo,
    private readonly files: FileDigests,
  ) {
    this.memo = new MemoTable(repo.stateDir, 'tools', 2000, mainStateDirOf(repo));
  }

  private locate({ name, declared }: Tool, cwd: string): Program | undefined {
    const path = findProgram(name, cwd) ?? findProgram(name, this.repo.root);
    const stats = path && statOf(path);
    if (!path || !stats) return undefined;
    const shim = isShim(path, realPathOf(path));
    // The user's own wrapper script may take its version from anywhere.
    const isWrapper = declared && !shim && isShellScript(path);
    return { path, stamp: stampOf(stats), shim, memoisable: !isWrapper && settledBefore(stats, Date.now()) };
  }

  private byBytes({ path }: Program): string {
    return `${isShellScript(path) ? SCRIPT : 'program'} ${this.files.of(path)}`;
  }

  private async ask(program: Program, args: string[], cwd: string, key: string): Promise<string> {
    const { code, stdout, stderr } = await capture([program.path, ...args], { cwd, timeoutMs: PROBE_TIMEOUT_MS });
    // A program with no such flag is known by its bytes.
    if (code !== 0) return this.byBytes(program);
    const output = (stdout.toString().trim() || stderr.trim()).replaceAll(this.repo.root, '');
    const [firstLine = ''] = output.split('\n', 1);
    const version =
      firstLine === output && output.length <= 80 ? output : `${firstLine.slice(0, 60)} ${digest(output)}`;
    if (program.memoisable) this.memo.set(key, version);
    return version;
  }

  /** Whether a step in `dir` would get the program from PATH, and not from the repo or its installs. */
  isOnMachine(name: string, dir: string): boolean {
    const { root } = this.repo;
    // A package manager's `run` puts an install's programs on PATH.
    const folders = (process.env.PATH ?? '').split(':').filter((folder) => !isWithin(folder, root));
    if (!getOrMake(this.onPath, name, () => !!findProgram(name, root, folders.join(':')))) return false;
    const installs = [dir, ...foldersAbove(dir)].flatMap((at) => INSTALLED_PROGRAMS.map((bin) => inDir(at, bin)));
    return !findProgram(name, root, installs.join(':'));
  }

  /** The version that a step in `dir` would get. */
  of(tool: Tool, dir: string): string | Promise<string> {
    const { name, versionArgs = ['--version'] } = tool;
    const where = `${tool.declared} ${name.includes('/') ? `${dir}/${name}` : name}`;
    if (!this.programs.has(where)) this.programs.set(where, this.locate(tool, resolve(this.repo.root, dir)));
    const program = this.programs.get(where);
    if (!program) return 'missing';
    if (versionArgs.length === 0) return this.byBytes(program);
    const cwd = program.shim ? resolve(this.repo.root, dir) : this.repo.root;
    const selected = program.shim ? digest(this.selectors.stateOf(program.path, cwd)) : '';
    const key = `${program.path} ${program.stamp} ${versionArgs} ${selected}`;
    const known = program.memoisable ? this.memo.get(key) : undefined;
    if (known !== undefined) return known;
    if (!this.answers.has(key)) this.answers.set(key, this.ask(program, versionArgs, cwd, key));
    return this.answers.get(key) as Promise<string>;
  }

  save(): void {
    this.memo.save();
  }
}
