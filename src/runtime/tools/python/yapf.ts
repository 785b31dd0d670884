import { FORMATS_FILES } from '../tool.js';
import { type SourceTool, underSettings } from './kinds.js';

export const yapf: SourceTool = {
  name: 'YAPF',
  commands: ['yapf'],
  hook: /^yapf$/,
  options: ['--in-place'],
  traits: (args) => underSettings(FORMATS_FILES, args),
};
