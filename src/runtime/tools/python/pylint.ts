import { CHECKS_FILES } from '../tool.js';
import type { SourceTool } from './kinds.js';

export const pylint: SourceTool = {
  name: 'Pylint',
  commands: ['pylint'],
  hook: /^pylint$/,
  options: [],
  // It follows imports.
  traits: () => ({ ...CHECKS_FILES, judgesFilesAlone: false }),
};
