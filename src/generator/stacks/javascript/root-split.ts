// A script at a workspace's root is split by member only where the parts add up to the verdict of the whole.
import type { Package } from '../../../runtime/stacks/javascript-steps/package.js';
import type { Command } from '../../../runtime/stacks/javascript-steps/script-commands.js';
import { contextOf } from '../../../runtime/stacks/javascript-steps/tool-context.js';
import { valuesOf } from '../../../runtime/tools/javascript/shell-words.js';
import { isTestCall, type ToolCall } from '../../../runtime/tools/javascript/tool.js';
import type { OwnCommand } from '../../checks/own-check.js';
import { hasThresholds } from './same-check.js';

/** Each of these treats a file that it is handed as it would treat one that it found. */
const TAKES_ANY_FILE = ['prettier', 'oxfmt', 'biome', 'eslint', 'oxlint'];

function splitsSources({ tool, options }: ToolCall, root: Package): boolean {
  if (tool.kind !== 'source' || !TAKES_ANY_FILE.includes(tool.name)) return false;
  const [limit] = valuesOf(options, /^--max-warnings$/);
  // Any other limit is on the sum of all members.
  if (limit !== undefined && limit !== '0') return false;
  const onFiles = tool.onFiles(options, contextOf(root));
  // With an .eslintrc, the settings choose the files unless `--ext` does, and an ignored file is a warning.
  const isLegacy = tool.name === 'eslint' && onFiles.extensions !== undefined;
  return !isLegacy || (limit === undefined && valuesOf(options, /^--ext$/).length > 0);
}

function splitsTests(call: ToolCall, root: Package): boolean {
  if (!isTestCall(call) || !call.tool.onSources) return false;
  const words = call.options.slice(call.tool.subcommands?.test(call.options[0] ?? '') ? 1 : 0);
  // A member's folder would be one more filter, and filters add up.
  const hasFilter =
    call.operands.length > 0 ||
    words.some((word, at) => /^["']?\w/.test(word) && !/^-[^=]*$/.test(words[at - 1] ?? ''));
  const measures = call.tool.reports(call, contextOf(root)).length > 0;
  return !hasFilter && !(measures && hasThresholds(call, root));
}

export function splitsByMember({ call, text, from }: Command, root: Package): boolean {
  // A member's step would run without what that hook prepares, which is most often a build.
  if (from && `pre${from}` in root.scripts) return false;
  return call !== undefined && !/e2e/.test(text) && (splitsSources(call, root) || splitsTests(call, root));
}

/** Whether its job first builds at the root. No member's step would wait for that build. */
export function followsRootBuild(check: OwnCommand, all: OwnCommand[]): boolean {
  const isRootBuild = ({ cwd, via }: OwnCommand): boolean =>
    cwd === check.cwd && via.some(({ name }) => /^(?:build|compile|generate|codegen)\b/.test(name));
  const inJob = all.filter(({ source, name }) => source === check.source && name === check.name);
  const at = inJob.findIndex(({ words }) => `${words}` === `${check.words}`);
  return check.trigger === 'ci' && inJob.slice(0, Math.max(at, 0)).some(isRootBuild);
}
