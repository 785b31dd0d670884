import { FORMATS_FILES } from '../tool.js';
import { type SourceTool, underSettings } from './kinds.js';

export const autopep8: SourceTool = {
  name: 'autopep8',
  commands: ['autopep8'],
  hook: /^autopep8$/,
  options: ['--in-place'],
  traits: (args) => underSettings(FORMATS_FILES, args),
};
