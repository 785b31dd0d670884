import { nameOf } from '../../runtime/model/paths.js';
import { unlessBroken } from '../../runtime/model/user-error.js';
import type { Survey } from '../detect/survey.js';
import type { Call, Group, Leaf } from './call.js';
import { classify, type Meaning } from './classify.js';
import { type Launched, programOf, unwrap, withoutInstallPath } from './launchers.js';
import type { Entry, TaskCall } from './own-check.js';
import { enterFolder, readShell, type ShellCommand } from './read-shell.js';
import { CHECKOUT, commandText, literal, type ShellScope } from './shell-words.js';
import { just } from './tasks/just.js';
import { make } from './tasks/make.js';
import { packageScripts } from './tasks/package-scripts.js';
import { nox, rake, shellScripts } from './tasks/programs.js';
import { taskTables } from './tasks/tables.js';
import type { Runner, Task } from './tasks/task.js';
import { tox } from './tasks/tox.js';

const RUNNERS: Runner[] = [packageScripts, make, just, tox, nox, rake, taskTables, shellScripts];
const DEEPEST_TASK = 16;
const MOST_COMMANDS = 20_000;
const LITTER =
  /^(?:\.?(?:dist|build|out|output|te?mp|coverage|cache|target|next|nuxt|turbo)\b.*|lib|es|esm|cjs|types|.*\.(?:tsbuildinfo|out|log|tmp))$/;
const DOWNLOADS =
  /^(?:(?:curl|wget)(?!.* (?:-[dFTX]|--data|--request|--post))|tar|unzip|(?:ba)?sh(?: -s.*)?$|python[\d.]* -c import sys; print)(?: |$|\()/;
/** Linters that load the app's own configuration, or ask a registry or a database. */
const MAY_USE_SECRETS = /^(?:next|nuxt|nuxi|expo|astro|buf|sqlfluff|terraform|tofu|rails|rake|mix)\b/;
const OUR_SCRIPT = /(?:^|\/)bin\/(?:ci|changed|format|lint|build|test|dependencies)$/;

type Repo = Pick<Survey, 'files' | 'folders' | 'paths'>;

/** Where in an entry's tree of calls we are. */
interface Trail {
  env: Record<string, string>;
  via: TaskCall[];
  mayFail: boolean;
}

/** Follows one entry through scripts, targets and launchers, down to the programs that it runs. */
class Follower {
  private commandsLeft = MOST_COMMANDS;

  constructor(
    private readonly entry: Entry,
    private readonly repo: Repo,
  ) {}

  private isInRepo(cwd: string, path: string): boolean {
    const at = enterFolder(cwd, path.replace(/\/?[^/]*\*.*/, '') || '.');
    return this.repo.folders.has(at) || this.repo.files.named(nameOf(at)).includes(at);
  }

  /** Clearing old outputs and writing a report are harmless, as long as no file of the repo's goes with them. */
  private meaningOf({ words, cwd }: Launched, writes: string[], isTopLevel: boolean): Meaning {
    const [program = '', ...args] = words.map(({ value }) => value);
    const overwritten = writes.find((path) => this.isInRepo(cwd, path));
    if (overwritten) return { is: 'other', why: `it overwrites ${overwritten}` };
    const targets = args.filter((arg) => !arg.startsWith('-'));
    const isLitter = (path: string): boolean =>
      !/^[/~]|\.\.|\$/.test(path) && path.split('/').some((name) => LITTER.test(name)) && !this.isInRepo(cwd, path);
    if (/^(?:rm|rimraf|premove|del|del-cli)$/.test(program) && targets.length > 0 && targets.every(isLitter))
      return { is: 'harmless' };
    if (OUR_SCRIPT.test(program) && !this.isInRepo(cwd, program)) return { is: 'setup' };
    // In a job's own steps, these fetch the tools that it goes on to use.
    if (isTopLevel && this.entry.trigger === 'ci' && DOWNLOADS.test([program, ...args].join(' ')))
      return { is: 'setup' };
    return classify([program, ...args]);
  }

  private leaf(written: Launched, inner: Launched, meaning: Meaning, { via, mayFail }: Trail): Leaf {
    const { run: _, ...entry } = this.entry;
    const words = written.words.map(({ value }) => value);
    const command = {
      ...entry,
      words,
      cwd: inner.cwd,
      env: inner.env,
      via,
      mayFail: mayFail || words.includes('--exit-zero'),
    };
    const leaf = {
      text: commandText(withoutInstallPath(written.words)),
      cwd: written.cwd,
      env: written.env,
      command,
      meaning,
    };
    if (meaning.is !== 'check') return leaf;
    const { tool, args, rewrites } = meaning;
    // CMake is mostly run in a new folder, and its stack knows that.
    const isElsewhere = !this.repo.folders.has(inner.cwd) && !/^(?:cmake|ctest)$/.test(tool.name);
    const [program = ''] = words;
    const isFetched = /^(?:\.\/(?:bin\/)?|bin\/)[^/]+$/.test(program) && !this.isInRepo(written.cwd, program);
    const isStatic = /^(?:format|lint|types)$/.test(tool.kind) && !MAY_USE_SECRETS.test(tool.name);
    const onlyReads = isStatic && !words.some((word) => word.includes('$'));
    const obstacle =
      [
        !(entry.inheritsSecret && onlyReads) && entry.obstacle,
        meaning.obstacle,
        isElsewhere && 'its folder is not in the repo',
        isFetched && `the repo has no ${program}`,
      ].find(Boolean) || undefined;
    return {
      ...leaf,
      check: { ...command, obstacle, tool: tool.name, kind: tool.kind, language: tool.language, args, rewrites },
    };
  }

  private unreadable(text: string, cwd: string, why: string, trail: Trail): Leaf {
    const call = { words: text.trim().split(/\s+/).map(literal), cwd, env: trail.env };
    return { ...this.leaf(call, call, { is: 'other', why }, trail), text: text.trim() };
  }

  private task(task: Task, env: Record<string, string>, trail: Trail): Call {
    const { call, command, bodies, cwd = call.dir, args = [], file } = task;
    const inner = { ...trail, env: { ...env, ...task.env }, via: [...trail.via, call] };
    const isLoop = trail.via.some(
      ({ runner, dir, name }) => runner === call.runner && dir === call.dir && name === call.name,
    );
    if (isLoop || trail.via.length > DEEPEST_TASK) return this.unreadable(command, cwd, 'it calls itself', trail);
    const calls = bodies.flatMap((body) => this.shell(body, { cwd, variables: inner.env, args, file }, inner));
    return { text: command, cwd: call.dir, env, task: call, calls, isListOnly: task.isPartial };
  }

  private command(written: Launched, writes: string[], trail: Trail): Call {
    const text = commandText(withoutInstallPath(written.words));
    if (--this.commandsLeft < 0)
      return this.unreadable(text, written.cwd, 'it calls too many commands to follow', trail);
    let call = written;
    for (;;) {
      const program = programOf(call.words[0]?.value ?? '');
      const found = unlessBroken(() =>
        RUNNERS.reduce<ReturnType<Runner>>((done, runner) => done ?? runner(program, call, this.repo.files), undefined),
      );
      if (Array.isArray(found)) {
        const calls = found.map((task) => this.task(task, call.env, trail));
        const [only] = calls;
        // `uv run tox` must keep its launcher, while `nr lint` and `turbo run lint` need not be installed.
        const keepsLauncher =
          only &&
          calls.length === 1 &&
          call !== written &&
          only.cwd === written.cwd &&
          !/^(?:turbo|nx|lerna)$/.test(program);
        if (keepsLauncher) return { ...only, text, env: written.env };
        return only && calls.length === 1
          ? only
          : { text, cwd: written.cwd, env: written.env, calls, isListOnly: true };
      }
      const next = found ?? unwrap(call);
      if (!next) return this.leaf(written, call, this.meaningOf(call, writes, trail.via.length === 0), trail);
      call = next;
    }
  }

  shell(text: string, scope: ShellScope, trail: Trail): Call[] {
    const variables = { GITHUB_WORKSPACE: CHECKOUT, CI: 'true', ...scope.variables };
    const commands = readShell(text, { ...scope, variables });
    if (!commands) return [this.unreadable(text, scope.cwd, 'it is not a shell command that we can read', trail)];
    const calls: Call[] = [];
    const wholes = new Map<ShellCommand['within'], Group>();
    for (const { words, cwd, env, writes, mayFail, within } of commands) {
      const call = this.command({ words, cwd, env: { ...trail.env, ...env } }, writes, {
        ...trail,
        mayFail: trail.mayFail || mayFail,
      });
      if (within && !wholes.has(within)) {
        // Gates run in plain sh, and without the variables of the lines around it.
        const isListOnly = /\n|\[\[|<\(|\$[\w{?]/.test(within.text);
        wholes.set(within, { ...within, env: trail.env, calls: [], isWhole: true, isListOnly });
        calls.push(wholes.get(within) as Group);
      }
      (wholes.get(within)?.calls ?? calls).push(call);
    }
    return calls;
  }
}

export function follow(entry: Entry, repo: Repo): Call[] {
  const { run, cwd, env = {}, mayFail = false } = entry;
  return new Follower(entry, repo).shell(run, { cwd, variables: env, args: [] }, { env, via: [], mayFail });
}
