export type { OwnCommand } from '../checks/own-check.js';
export { ownCommands } from '../checks/own-checks.js';
