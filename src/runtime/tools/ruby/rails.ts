import { CHECKS_APP, type ToolDescriptor } from '../tool.js';

/** Both tasks boot the app, which may write anything. */
export const rails: ToolDescriptor = {
  name: 'Rails',
  commands: ['rails_task zeitwerk:check', 'rails_task db:test:prepare'],
  traits: () => CHECKS_APP,
};
