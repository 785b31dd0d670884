import { CHECKS_FILES, FORMATS_FILES } from '../tool.js';
import { type SourceTool, underSettings } from './kinds.js';

const RUFF = {
  name: 'Ruff',
  // Its cache goes by modification times, and it is quick without it.
  options: ['--force-exclude', '--no-cache'],
  readsNotebooks: true,
  includeSetting: 'include',
};

export const ruffFormat: SourceTool = {
  ...RUFF,
  commands: ['ruff format'],
  hook: /^ruff-format$/,
  traits: (args) => underSettings(FORMATS_FILES, args),
};

export const ruffCheck: SourceTool = {
  ...RUFF,
  commands: ['ruff check'],
  hook: /^ruff(-check)?$/,
  modes: { reports: ['--no-fix'], fixes: ['--fix-only', '--no-unsafe-fixes'] },
  // Its rules look for the app's own modules, and for `__init__.py`.
  traits: (args) => ({
    ...underSettings(args.includes('--no-fix') ? CHECKS_FILES : FORMATS_FILES, args),
    readsNames: true,
  }),
};
