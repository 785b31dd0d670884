import { ASSIGNMENT, unquote } from './shell-words.js';

export const SOURCE_TOOLS = ['prettier', 'eslint', 'biome', 'oxlint', 'xo', 'standard'] as const;
export const TEST_RUNNERS = ['vitest', 'jest', 'bun', 'node', 'mocha', 'ava'] as const;
export type SourceTool = (typeof SOURCE_TOOLS)[number];
export type TestRunner = (typeof TEST_RUNNERS)[number];

/** A command of a tool that we know, taken apart so that its paths can be replaced. */
export interface ToolCall<Tool = SourceTool | TestRunner> {
  tool: Tool;
  /** Variables and wrappers such as `dotenv --`, then the tool's own word. */
  head: string[];
  /** Subcommands and flags. */
  options: string[];
  /** The files, folders and globs that it is given. */
  operands: string[];
}

export type TestCall = ToolCall<TestRunner>;

const WRAPPER = /^(?:env|dotenvx?|env-cmd|c8|nyc)$/;
const TAKES_A_PATH =
  /^--(?:config(?:-path)?|ignore(?:-path|-pattern)?|exclude|include|(?:cache|output)-(?:location|file)|plugin|rulesdir|ext|extension|require|import|(?:experimental-)?loader|preload|env-file|file|root|rootDir|roots|dir|projects?|reporters?|test-reporter|resolve-plugins-relative-to|tsconfig|test(?:Match|Regex|PathPatterns?|PathIgnorePatterns)|collectCoverageFrom|setupFiles\w*|coverage[.-]?(?:include|exclude|dir|Directory))$|^-[cor]$/;
/** Scripts name the output of a build, which is not among the app's files. */
export const BUILT_OUTPUT = /^(?:\.\/)?(?:dist|lib|build|out|\.build)(?:[/-]|$)/;

function toolAt(words: string[], index: number): ToolCall['tool'] | undefined {
  const word = words[index] ?? '';
  const next = words[index + 1] ?? '';
  if (word === 'node' || word === 'tsx') return words.includes('--test', index) ? 'node' : undefined;
  if (word === 'bun') return next === 'test' ? 'bun' : undefined;
  if (/^(?:react-scripts|craco)$/.test(word)) return next === 'test' ? 'jest' : undefined;
  const name = /^(?:.*node_modules\/.*\/)?(\w+)(?:\.[cm]?js)?$/.exec(word)?.[1];
  return [...SOURCE_TOOLS, ...TEST_RUNNERS].find((tool) => tool === name && (word === name || word.includes('/')));
}

/** `exists` tells a path from a flag's value. */
export function toolCallOf(words: string[], exists: (path: string) => boolean): ToolCall | undefined {
  const start = words.findIndex((word) => !ASSIGNMENT.test(word));
  const isWrapped = WRAPPER.test(words[start] ?? '') || words[start] === 'node';
  const at = words.findIndex((_, index) => (isWrapped ? index >= start : index === start) && toolAt(words, index));
  const tool = toolAt(words, at);
  if (!tool) return undefined;
  const hasSubcommand = tool === 'bun' || (tool === 'jest' && !words[at]?.includes('jest'));
  const call: ToolCall = { tool, head: words.slice(0, at + (hasSubcommand ? 2 : 1)), options: [], operands: [] };
  for (let index = call.head.length; index < words.length; index++) {
    const word = words[index] ?? '';
    const before = words[index - 1] ?? '';
    const path = unquote(word);
    const isValue = TAKES_A_PATH.test(before) && !(tool === 'prettier' && before === '-c');
    const isSubcommand = index === call.head.length && (tool === 'biome' || /^(?:run|watch|dev)$/.test(word));
    const isPath = path === '.' || /[*{]/.test(path) || BUILT_OUTPUT.test(path) || exists(path);
    if (word === '--') continue;
    (isPath && !isValue && !isSubcommand && !word.startsWith('-') ? call.operands : call.options).push(word);
  }
  return call;
}

export function isSourceCall(call: ToolCall | undefined): call is ToolCall<SourceTool> {
  return SOURCE_TOOLS.some((tool) => tool === call?.tool);
}

export function isTestCall(call: ToolCall | undefined): call is TestCall {
  return TEST_RUNNERS.some((tool) => tool === call?.tool);
}

export function without(words: string[], unwanted: RegExp): string[] {
  return words.filter((word) => !unwanted.test(word));
}
