/** What starts a command: the repo's CI, one of its git hooks, its install, or only a person who calls the task. */
export type Trigger = 'ci' | 'hook' | 'install' | 'task';

/** A piece of shell that one of the repo's settings files runs. Paths are from the repo root. */
export interface Entry {
  source: string;
  trigger: Trigger;
  /** What the file calls it: a job, a hook or a task. */
  name: string;
  /** Entries with the same key are one step of a job, in the legs of its matrix. */
  stepKey?: string;
  /** Which of those legs it is in. */
  leg?: string;
  /** Its job has services, or has started a server, which tests may need. */
  followsServer?: boolean;
  cwd: string;
  /** Where it takes file names, it has `{files}`. */
  run: string;
  env?: Record<string, string>;
  /** It is about the changed files that match these globs, which are written as a gate's `paths:` are. */
  files?: string[];
  /** Its failure fails nothing. */
  mayFail?: boolean;
  /** Why it cannot run here, whatever it calls: "the job has services". */
  obstacle?: string;
  /** Its obstacle is a secret that every step of its job is given, which a check of the sources has no use for. */
  inheritsSecret?: boolean;
}

/** A package script, a Make target or the like, through which a command is reached. */
export interface TaskCall {
  runner: 'script' | 'make' | 'just' | 'tox' | 'rake' | 'composer' | 'deno' | 'python-task' | 'task' | 'file';
  /** The folder of the file that declares it. */
  dir: string;
  name: string;
}

/** One call of one program, with scripts and targets followed and variables filled in. */
export interface OwnCommand extends Omit<Entry, 'run'> {
  /** As written, with any launcher such as `uv run`. What is not known has a `$` in it. */
  words: string[];
  env: Record<string, string>;
  /** The outermost first. */
  via: TaskCall[];
}

/** The ecosystem of a tool. `any` is for those that serve no one language, such as shellcheck. */
export type Language =
  | 'javascript'
  | 'python'
  | 'ruby'
  | 'go'
  | 'rust'
  | 'swift'
  | 'jvm'
  | 'dotnet'
  | 'php'
  | 'elixir'
  | 'deno'
  | 'c'
  | 'terraform'
  | 'any';

export type CheckKind = 'format' | 'lint' | 'types' | 'build' | 'generate' | 'test';

/** A call of a known checker, generator, build or test runner. */
export interface OwnCheck extends OwnCommand {
  /** With the subcommand that says what it does: `eslint`, `ruff format`, `go test`, `cargo clippy`. */
  tool: string;
  kind: CheckKind;
  language: Language;
  /** It is called so as to rewrite files, and not to report on them. */
  rewrites: boolean;
  /** The words after `tool`. Cargo's `+nightly` stays only in `words`. */
  args: string[];
}
