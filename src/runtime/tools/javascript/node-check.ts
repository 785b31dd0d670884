import { CHECKS_APP } from '../tool.js';
import type { BuildTool } from './tool.js';

export const nodeCheck: BuildTool = {
  kind: 'build',
  name: 'node --check',
  commands: ['node --check', 'node -c'],
  outputs: [],
  traits: () => ({ ...CHECKS_APP, writes: [] }),
};
