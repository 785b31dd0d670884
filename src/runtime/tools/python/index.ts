import { autopep8 } from './autopep8.js';
import { black } from './black.js';
import { compileall } from './compileall.js';
import { extensionBuild } from './extension-build.js';
import { flake8 } from './flake8.js';
import { isort } from './isort.js';
import { mypy } from './mypy.js';
import { pylint } from './pylint.js';
import { pyrefly } from './pyrefly.js';
import { basedpyright, pyright } from './pyright.js';
import { pythonTest } from './python-test.js';
import { ruffCheck, ruffFormat } from './ruff.js';
import { ty } from './ty.js';
import { yapf } from './yapf.js';

/** In order of preference, as an app gets only one. */
export const FORMATTERS = [ruffFormat, black, yapf, autopep8];
export const IMPORT_SORTERS = [isort];
export const LINTERS = [ruffCheck, flake8];
/** So strict that they are used only where the repo runs them, and not where it merely has them. */
export const STRICT_LINTERS = [pylint];
export const TYPE_CHECKERS = [mypy, basedpyright, pyright, ty, pyrefly];

export const PYTHON_TOOLS = [
  ...FORMATTERS,
  ...IMPORT_SORTERS,
  ...LINTERS,
  ...STRICT_LINTERS,
  ...TYPE_CHECKERS,
  compileall,
  extensionBuild,
  pythonTest,
];
