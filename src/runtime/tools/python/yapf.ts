import { FORMATS_FILES } from '../tool.js';
import type { SourceTool } from './kinds.js';

export const yapf: SourceTool = {
  name: 'YAPF',
  commands: ['yapf'],
  hook: /^yapf$/,
  options: ['--in-place'],
  traits: () => FORMATS_FILES,
};
