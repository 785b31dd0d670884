import { MEASURER } from './c8.js';
import { PACKAGE_TOOLS } from './index.js';
import { ASSIGNMENT, unquote } from './shell-words.js';
import type { PackageTool, ToolCall } from './tool.js';

const WRAPPER = /^(?:env|dotenvx?|env-cmd|node)$/;
const TAKES_A_PATH =
  /^--(?:config(?:-path)?|ignore(?:-path|-pattern)?|exclude|include|(?:cache|output)-(?:location|file)|plugin|rulesdir|ext|extension|require|import|(?:experimental-)?loader|preload|env-file|file|root|rootDir|roots|dir|projects?|reporters?|test-reporter|resolve-plugins-relative-to|tsconfig|test(?:Match|Regex|PathPatterns?|PathIgnorePatterns)|collectCoverageFrom|setupFiles\w*|coverage[.-]?(?:include|exclude|dir|Directory|reportsDirectory|Threshold))$|^-[cor]$/;
/** Scripts name the output of a build, which is not among the app's files. */
export const BUILT_OUTPUT = /^(?:\.\/)?(?:dist|lib|build|out|\.build)(?:[/-]|$)/;

/** The tool whose command starts at `start`, and where its arguments begin. */
function toolAt(words: string[], start: number): { tool: PackageTool; end: number } | undefined {
  const program = words[start]?.replace(/^.*node_modules\/.*\/([\w-]+)(?:\.[cm]?js)?$/, '$1');
  for (const tool of PACKAGE_TOOLS) {
    for (const [name, ...verbs] of tool.commands.map((command) => command.split(' '))) {
      const end = start + 1 + verbs.length;
      const isNamed = name === program && verbs.every((verb, at) => words[start + 1 + at] === verb);
      if (isNamed && (tool.isCall?.(words.slice(end)) ?? true)) return { tool, end };
    }
  }
  return undefined;
}

function findTool(words: string[]): ReturnType<typeof toolAt> {
  const start = words.findIndex((word) => !ASSIGNMENT.test(word));
  const first = words[start] ?? '';
  const isWrapped = WRAPPER.test(first) || MEASURER.test(first);
  for (let at = start; at < (isWrapped ? words.length : start + 1); at++) {
    // After `node script.js`, a tool's name is only an argument of that script.
    const isArgument = first === 'node' && at > start && !words[at]?.includes('node_modules/');
    const found = isArgument ? undefined : toolAt(words, at);
    if (found) return found;
  }
  return undefined;
}

/** `exists` tells a path from a flag's value. */
export function toolCallOf(words: string[], exists: (path: string) => boolean): ToolCall | undefined {
  const found = findTool(words);
  if (!found) return undefined;
  const { tool, end } = found;
  const args = words.slice(end);
  const call: ToolCall = { tool, head: words.slice(0, end), options: [], operands: [], added: [] };
  if (tool.kind === 'build') return { ...call, options: args };
  for (const [index, word] of args.entries()) {
    if (word === '--') continue;
    const before = args[index - 1] ?? '';
    const path = unquote(word);
    const isValue = TAKES_A_PATH.test(before) && !(tool.kind === 'source' && tool.switches?.includes(before));
    const isOption = isValue || path.startsWith('-') || (index === 0 && tool.subcommands?.test(word));
    const isOperand = !isOption && (path === '.' || /^!|[*{]/.test(path) || BUILT_OUTPUT.test(path) || exists(path));
    (isOperand ? call.operands : call.options).push(word);
  }
  return call;
}
