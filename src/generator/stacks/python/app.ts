import { posix } from 'node:path';
import { foldersAbove, inDir } from '../../../runtime/model/paths.js';
import { stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import { type Manager, PYPROJECT, pyprojectIn, workspaceRoot } from '../../../runtime/stacks/python-workspace.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import type { OwnCheck } from '../../checks/own-check.js';
import { AppChecks } from '../app-checks.js';
import type { DetectionContext, ToolChoice } from '../detector.js';
import { type Invocation, InvocationReader } from '../invocations.js';
import { iniSections, iniValue } from './ini.js';
import { type Installed, installedFor } from './installed.js';
import { type Hook, preCommitHooks } from './pre-commit.js';

/** Files that configure a tool by being there. Any tool may also have a table or section named for it. */
const CONFIG_FILES: Record<string, string[]> = {
  ruff: ['.ruff.toml', 'ruff.toml'],
  isort: ['.isort.cfg'],
  yapf: ['.style.yapf'],
  flake8: ['.flake8'],
  pylint: ['pylintrc', '.pylintrc'],
  mypy: ['mypy.ini', '.mypy.ini'],
  pyright: ['pyrightconfig.json'],
  ty: ['ty.toml'],
  pyrefly: ['pyrefly.toml'],
  pytest: ['pytest.toml', '.pytest.toml', 'pytest.ini', '.pytest.ini'],
  coverage: ['.coveragerc'],
};

interface ToolConfig {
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
  /** Requirements for the tools that we add. */
  missing: string[];
  /** Requirements for the repo's own tools, where nothing that is installed declares them. */
  undeclared: string[];
  /** Whether its step does the work of this check on the app's files. */
  standsFor(check: OwnCheck): boolean;
  notes?: string[];
}

export const programOf = ({ commands: [command] }: { commands: [string] }): string => command.replace(/ .*/, '');

/** What the repo says about one Python project. */
export class PythonApp {
  readonly root: string;
  readonly manager: Manager;
  /** Relative to the app. */
  readonly paths: string[];
  readonly modules: string[];
  readonly checks: AppChecks;
  readonly reader: InvocationReader;
  readonly hooks: Hook[];
  readonly installs: Installed;
  /** The names of the packages that its install brings. */
  readonly declared: Set<string>;

  constructor(
    readonly dir: string,
    readonly context: DetectionContext,
  ) {
    const { files } = context;
    this.root = workspaceRoot(dir, files);
    this.paths = context.filesOf(dir);
    this.modules = this.paths.filter((path) => /\.pyi?$/.test(path));
    this.checks = new AppChecks(dir, context, /\.py$/);
    this.reader = new InvocationReader(dir, context);
    this.hooks = preCommitHooks(files).filter((hook) => this.modules.some((path) => hook.covers(inDir(dir, path))));
    this.installs = installedFor(this.root, context);
    this.manager = this.installs.manager;
    this.declared = this.installs.namesIn(dir);
  }

  text(path: string): string {
    return this.context.files.text(inDir(this.dir, path)) ?? '';
  }

  /** The path of a program in the environment, from the app. */
  installed(program: string): string {
    return posix.relative(`/${this.dir}`, `/${this.root}/.venv/bin/${program}`);
  }

  /** The repo's calls of a tool on this app, less those that cannot fail. */
  calls(call: string): Invocation[] {
    const binding = this.checks.all.filter(({ args }) => !args.includes('--exit-zero'));
    return binding.flatMap((check) => this.reader.read(check, call) ?? []);
  }

  /** The nearest configuration of a tool. */
  config(tool: string): ToolConfig | undefined {
    return [this.dir, ...foldersAbove(this.dir)]
      .map((folder) => configIn(folder, tool, this.context.files))
      .find(Boolean);
  }
}

export function configIn(folder: string, tool: string, files: RepoFiles): ToolConfig | undefined {
  const path = CONFIG_FILES[tool]?.map((name) => inDir(folder, name)).find(files.has);
  if (path) return path.endsWith('.toml') ? { path, table: files.data(path) } : { path, text: files.text(path) };
  const table = valueAt(pyprojectIn(folder, files), `tool.${tool}`);
  if (table) return { path: inDir(folder, PYPROJECT), table };
  return ['setup.cfg', 'tox.ini']
    .map((name) => inDir(folder, name))
    .map((ini) => {
      const sections = iniSections(files.text(ini)).filter(([name]) => new RegExp(`^(tool:)?${tool}\\b`).test(name));
      return { path: ini, text: sections.map(([, body]) => body).join('') };
    })
    .find(({ text }) => text);
}

/** A setting from either kind of file, as text. A list is joined by commas. `key` is dotted for TOML only. */
export function settingOf(config: ToolConfig | undefined, key: string): string | undefined {
  const name = key.replace(/.*\./, '').replaceAll('-', '[-_]');
  const inIni = iniValue(config?.text ?? '', name);
  const value = valueAt(config?.table, key) ?? valueAt(config?.table, key.replaceAll('-', '_'));
  return inIni ?? (typeof value === 'object' ? stringsAt(value, '').join() : value?.toString());
}
