// Coverage for runners that load the sources into Node as they are. nyc takes the same flags.
import { without } from './shell-words.js';
import type { Measure, TestRun, ToolCall, ToolContext } from './tool.js';

export const MEASURER = /^(?:c8|nyc)$/;

/** Later versions `require` an ES module, which fails before Node 20.19 and 22.12, and under Plug'n'Play. */
const C8 = { name: 'c8', range: '10' };

/** The app's own c8 or nyc is asked for one more report. */
function throughOwnMeasurer(call: ToolCall, { isWhole, report }: TestRun): ToolCall {
  const at = call.head.findIndex((word) => MEASURER.test(word)) + 1;
  const rest = call.head.slice(at);
  const own = isWhole ? rest : ['--check-coverage=false', ...without(rest, /^--(?:100|check-coverage)$/)];
  const ours = report ? ['--reporter=lcovonly', `--report-dir=${report}`] : [];
  return { ...call, head: [...call.head.slice(0, at), ...ours, ...own] };
}

export function underC8(context: ToolContext): Measure | string {
  if (!context.mayAddTools && !context.rangeOf('c8')) return 'its tests need c8 to measure it';
  const flags = ['--reporter=lcovonly', '--check-coverage=false'];
  return {
    wanted: [C8],
    wrapper: (report) => ['c8', ...flags, `--reports-dir=${report}`, `--temp-directory=${report}/v8`],
  };
}

export function measureWithC8({ head }: ToolCall, context: ToolContext): Measure | string {
  return head.some((word) => MEASURER.test(word)) ? { adapt: throughOwnMeasurer } : underC8(context);
}

export function c8Reports({ head }: ToolCall): string[] {
  if (head.includes('nyc')) return ['/coverage/', '.nyc_output/'];
  return head.includes('c8') ? ['/coverage/'] : [];
}
