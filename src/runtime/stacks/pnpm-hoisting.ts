const HOISTS = /^\s*(?:shamefully-?hoist\W+true|public-?hoist-?pattern|node-?linker\W+hoisted)/im;
/** A line of `.npmrc` that hoists only linters or formatters. */
const TOOLS_PATTERN = /^public-hoist-pattern\[\] *= *\*(?:eslint|prettier)\*\s*$/gm;

/** Which packages a member sees at the root without declaring them. */
export type Hoisting = 'all' | 'tools' | 'none';

/** The packages that `tools` stands for. Before version 10, pnpm hoists them unasked. */
export function isHoistedTool(name: string): boolean {
  return /eslint|prettier/.test(name);
}

/** From the text of pnpm's settings. Any other pattern is taken to match every package. */
export function pnpmHoisting(settings: string): Hoisting {
  if (HOISTS.test(settings.replace(TOOLS_PATTERN, ''))) return 'all';
  return HOISTS.test(settings) ? 'tools' : 'none';
}
