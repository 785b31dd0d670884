import { FORMATS_FILES } from '../tool.js';
import { type SourceTool, underSettings } from './kinds.js';

export const isort: SourceTool = {
  name: 'isort',
  commands: ['isort'],
  hook: /^isort$/,
  options: ['--filter-files'],
  // It sorts a module as the app's own if it finds a file of that name.
  traits: (args) => ({ ...underSettings(FORMATS_FILES, args), readsNames: true }),
};
