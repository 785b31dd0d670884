import { CHECKS_APP, type ToolDescriptor } from '../tool.js';

/** It boots the app, which may write anything. */
export const rails: ToolDescriptor = {
  name: 'Rails',
  commands: ['rails_task zeitwerk:check'],
  traits: () => CHECKS_APP,
};
