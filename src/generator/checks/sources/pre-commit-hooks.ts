/** A hook's settings, under pre-commit's names. The repo's own replace these key by key. */
interface HookDefaults {
  entry: string;
  args?: string[];
  files?: string;
  types?: string[];
  types_or?: string[];
  pass_filenames?: false;
}

const PYTHON = { types_or: ['python', 'pyi'] };
const NOTEBOOKS = { types_or: ['python', 'pyi', 'jupyter'] };
const TEXT = { types: ['text'] };
const SHELL = { types: ['shell'] };
const RUFF = { entry: 'ruff check --force-exclude', ...NOTEBOOKS };
const SHFMT = { entry: 'shfmt', args: ['--write'], ...SHELL };
const WORKFLOWS = { files: String.raw`^\.github/workflows/`, types: ['yaml'] };

/** The hooks that other repos publish, and that only call a program which can be installed without pre-commit. */
export const KNOWN_HOOKS: Record<string, HookDefaults> = {
  ruff: RUFF,
  'ruff-check': RUFF,
  'ruff-format': { entry: 'ruff format --force-exclude', ...NOTEBOOKS },
  black: { entry: 'black', ...PYTHON },
  'black-jupyter': { entry: 'black', ...NOTEBOOKS },
  isort: { entry: 'isort', args: ['--filter-files'], types_or: ['cython', 'pyi', 'python'] },
  flake8: { entry: 'flake8', types: ['python'] },
  pylint: { entry: 'pylint', types: ['python'] },
  pydocstyle: { entry: 'pydocstyle', types: ['python'] },
  pyupgrade: { entry: 'pyupgrade', types: ['python'] },
  bandit: { entry: 'bandit', types: ['python'] },
  mypy: { entry: 'mypy', args: ['--ignore-missing-imports', '--scripts-are-modules'], ...PYTHON },
  pyright: { entry: 'pyright', ...PYTHON },
  prettier: { entry: 'prettier --write --ignore-unknown', ...TEXT },
  eslint: { entry: 'eslint', types: ['javascript'] },
  markdownlint: { entry: 'markdownlint', types: ['markdown'] },
  'markdownlint-cli2': { entry: 'markdownlint-cli2', types: ['markdown'] },
  shellcheck: { entry: 'shellcheck', ...SHELL },
  shfmt: SHFMT,
  'shfmt-src': SHFMT,
  codespell: { entry: 'codespell', ...TEXT },
  typos: { entry: 'typos', args: ['--write-changes', '--force-exclude'], ...TEXT },
  actionlint: { entry: 'actionlint', ...WORKFLOWS },
  'actionlint-system': { entry: 'actionlint', ...WORKFLOWS },
  yamllint: { entry: 'yamllint', types: ['yaml'] },
  hadolint: { entry: 'hadolint', types: ['dockerfile'] },
  rubocop: { entry: 'rubocop', args: ['--autocorrect', '--force-exclusion'], types: ['ruby'] },
  'golangci-lint-full': { entry: 'golangci-lint run --fix', types: ['go'], pass_filenames: false },
  'uv-lock': {
    entry: 'uv lock --check',
    files: String.raw`^(uv\.lock|pyproject\.toml|uv\.toml)$`,
    pass_filenames: false,
  },
};
