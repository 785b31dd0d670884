import { CHECKS_APP } from '../tool.js';
import type { BuildTool } from './tool.js';

export const svelteCheck: BuildTool = {
  kind: 'build',
  name: 'svelte-check',
  commands: ['svelte-check'],
  outputs: [],
  traits: () => CHECKS_APP,
};
