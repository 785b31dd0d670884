import { goBuild, goTest, goVet } from './go/go.js';
import { gofmt } from './go/gofmt.js';
import type { ToolDescriptor, ToolTraits } from './tool.js';

const TOOLS: ToolDescriptor[] = [gofmt, goVet, goBuild, goTest];

/** Programs that only find or start the tool that follows. */
const LAUNCHERS = ['bundle exec', 'python -m', 'each_package'];

function argumentsAfter(command: string, [program = '', ...rest]: string[]): string[] | undefined {
  const words = [program.slice(program.lastIndexOf('/') + 1), ...rest];
  const start = command.split(' ');
  return start.every((word, index) => words[index] === word) ? words.slice(start.length) : undefined;
}

/** What a command does, or undefined when no descriptor knows it. */
export function traitsOfCommand(words: string[]): ToolTraits | undefined {
  const call = LAUNCHERS.map((launcher) => argumentsAfter(launcher, words)).find(Boolean) ?? words;
  for (const tool of TOOLS) {
    const args = tool.commands.map((command) => argumentsAfter(command, call)).find(Boolean);
    if (args) return tool.traits(args);
  }
  return undefined;
}
