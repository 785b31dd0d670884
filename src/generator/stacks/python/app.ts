import { posix } from 'node:path';
import { foldersAbove, inDir } from '../../../runtime/model/paths.js';
import { stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import {
  type Manager,
  managerOf,
  PYPROJECT,
  pyprojectIn,
  requirementsOf,
  workspaceRoot,
} from '../../../runtime/stacks/python-workspace.js';
import type { DetectionContext, ToolChoice } from '../detector.js';
import { type Invocation, invocationsOf } from '../invocations.js';
import { type OwnCommand, ownCommands } from '../own-commands.js';
import { type Hook, preCommitHooks } from './pre-commit.js';

/** Files that configure a tool by being there. Any tool may also have a table or section named for it. */
const CONFIG_FILES: Record<string, string[]> = {
  ruff: ['.ruff.toml', 'ruff.toml'],
  isort: ['.isort.cfg'],
  yapf: ['.style.yapf'],
  flake8: ['.flake8'],
  mypy: ['mypy.ini', '.mypy.ini'],
  pyright: ['pyrightconfig.json'],
  pytest: ['pytest.toml', '.pytest.toml', 'pytest.ini', '.pytest.ini'],
  coverage: ['.coveragerc'],
};

export interface ToolConfig {
  path: string;
  /** The tool's settings, when the file is TOML. */
  table?: unknown;
  /** The tool's sections, when it is not. */
  text?: string;
}

/** What a part of the set-up decides. */
export interface Part<Values> {
  values: Values;
  choices: ToolChoice[];
  /** Requirements that the app lacks. */
  missing: string[];
  notes?: string[];
}

/** What the repo says about one Python project. */
export class PythonApp {
  readonly root: string;
  readonly manager: Manager;
  /** Relative to the app. */
  readonly paths: string[];
  readonly modules: string[];
  readonly commands: OwnCommand[];
  readonly hooks: Hook[];
  readonly declared: Set<string>;

  constructor(
    readonly dir: string,
    readonly context: DetectionContext,
  ) {
    const { files } = context;
    this.root = workspaceRoot(dir, files);
    this.manager = managerOf(this.root, files);
    this.paths = context.filesOf(dir);
    this.modules = this.paths.filter((path) => /\.pyi?$/.test(path));
    this.commands = ownCommands(dir, context);
    this.hooks = preCommitHooks(files).filter((hook) => this.modules.some((path) => hook.covers(inDir(dir, path))));
    this.declared = new Set([dir, this.root].flatMap((at) => requirementsOf(at, files)).map(({ name }) => name));
  }

  text(path: string): string {
    return this.context.files.text(inDir(this.dir, path)) ?? '';
  }

  /** The path of a program in the environment, from the app. */
  installed(program: string): string {
    return posix.relative(`/${this.dir}`, `/${this.root}/.venv/bin/${program}`);
  }

  calls(call: string): Invocation[] {
    return invocationsOf(call, this.commands, this.dir, this.paths);
  }

  /** The nearest configuration of a tool. */
  config(tool: string): ToolConfig | undefined {
    return [this.dir, ...foldersAbove(this.dir)].map((folder) => this.configIn(folder, tool)).find(Boolean);
  }

  private configIn(folder: string, tool: string): ToolConfig | undefined {
    const { files } = this.context;
    const path = CONFIG_FILES[tool]?.map((name) => inDir(folder, name)).find(files.has);
    if (path) return path.endsWith('.toml') ? { path, table: files.data(path) } : { path, text: files.text(path) };
    const table = valueAt(pyprojectIn(folder, files), `tool.${tool}`);
    if (table) return { path: inDir(folder, PYPROJECT), table };
    return ['setup.cfg', 'tox.ini']
      .map((name) => inDir(folder, name))
      .map((ini) => {
        const sections = files.text(ini)?.split(/^(?=\[)/m) ?? [];
        return { path: ini, text: sections.filter((part) => new RegExp(`^\\[(tool:)?${tool}\\b`).test(part)).join('') };
      })
      .find(({ text }) => text);
  }
}

/** A setting from either kind of file, as text. A list is joined by commas. `key` is dotted for TOML only. */
export function settingOf(config: ToolConfig | undefined, key: string): string | undefined {
  const name = key.replace(/.*\./, '').replaceAll('-', '[-_]');
  const inIni = new RegExp(`^${name} *[=:](.*(?:\\n[ \\t].*)*)`, 'm').exec(config?.text ?? '')?.[1]?.trim();
  const value = valueAt(config?.table, key) ?? valueAt(config?.table, key.replaceAll('-', '_'));
  return inIni ?? (typeof value === 'object' ? stringsAt(value, '').join() : value?.toString());
}
