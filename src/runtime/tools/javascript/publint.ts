import { CHECKS_APP } from '../tool.js';
import type { BuildTool } from './tool.js';

export const publint: BuildTool = {
  kind: 'build',
  name: 'publint',
  commands: ['publint'],
  outputs: [],
  traits: () => CHECKS_APP,
};
