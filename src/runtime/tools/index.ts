import { goBuild, goTest, goVet } from './go/go.js';
import { gofmt } from './go/gofmt.js';
import { IOS_TOOLS } from './ios/index.js';
import { PYTHON_TOOLS } from './python/index.js';
import { RUBY_TOOLS } from './ruby/index.js';
import { cargo } from './rust/cargo.js';
import { rustfmt } from './rust/rustfmt.js';
import type { ToolDescriptor, ToolTraits } from './tool.js';

const TOOLS: ToolDescriptor[] = [
  gofmt,
  goVet,
  goBuild,
  goTest,
  cargo,
  rustfmt,
  ...PYTHON_TOOLS,
  ...RUBY_TOOLS,
  ...IOS_TOOLS,
];

/** Programs that only find or start the tool that follows. */
const LAUNCHERS = ['bundle exec', 'python -m', 'each_package', 'each_crate', 'in_venv'];

function argumentsAfter(command: string, [program = '', ...rest]: string[]): string[] | undefined {
  const words = [program.slice(program.lastIndexOf('/') + 1), ...rest];
  const start = command.split(' ');
  return start.every((word, index) => words[index] === word) ? words.slice(start.length) : undefined;
}

/** What a command does, or undefined when no descriptor knows it. */
export function traitsOfCommand(words: string[]): ToolTraits | undefined {
  const launched = LAUNCHERS.map((launcher) => argumentsAfter(launcher, words)).find(Boolean);
  if (launched) return traitsOfCommand(launched);
  for (const tool of TOOLS) {
    const args = tool.commands.map((command) => argumentsAfter(command, words)).find(Boolean);
    if (args) return tool.traits(args);
  }
  return undefined;
}
