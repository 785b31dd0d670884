import { FORMATS_FILES } from '../tool.js';
import type { SourceTool } from './kinds.js';

export const isort: SourceTool = {
  name: 'isort',
  commands: ['isort'],
  hook: /^isort$/,
  options: ['--filter-files'],
  traits: () => FORMATS_FILES,
};
