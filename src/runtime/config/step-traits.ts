import { authorship } from '../model/marker.js';
import { cautiousTraits, type StepName, type Traits } from '../model/traits.js';
import { STACKS } from '../stacks/index.js';
import type { RepoFiles } from '../stacks/stack.js';
import { traitsOfCommand } from '../tools/index.js';
import type { ToolTraits } from '../tools/tool.js';
import { stepCommands } from './step-commands.js';

function traitsOfCall(words: string[], step: StepName, dir: string, files: RepoFiles): ToolTraits[] | undefined {
  const tool = traitsOfCommand(words);
  const tools = tool ? [tool] : STACKS.map((stack) => stack.traitsOfCall?.(words, step, dir, files)).find(Boolean);
  return tools?.map((traits) => ({ ...traits, takesPaths: traits.takesPaths && words.includes('$@') }));
}

function partsOf(
  tools: ToolTraits[],
): Pick<Traits, 'parts' | 'isObserved' | 'hasUnobservedTool' | 'hasSeveralRunners'> {
  const isByFile = ({ takesPaths, judgesFilesAlone, parts }: ToolTraits): boolean =>
    takesPaths && (judgesFilesAlone || parts === 'files');
  if (tools.length === 0) return {};
  if (tools.every(isByFile)) {
    const isObserved = tools.some((tool) => tool.isObserved);
    const isMixed = isObserved && !tools.every((tool) => tool.isObserved);
    return { parts: 'files', isObserved, ...(isMixed && { hasUnobservedTool: true }) };
  }
  if (tools.every(({ parts }) => parts === 'packages')) return { parts: 'packages' };
  if (!tools.every((tool) => tool.isObserved)) return {};
  const runners = tools.filter((tool) => tool.takesPaths || tool.parts === 'tests');
  if (runners.length === 0 || runners.some(({ parts }) => parts !== 'tests')) return { isObserved: true };
  if (runners.length === 1) return { isObserved: true, parts: 'tests' };
  // Runners on separate lines of a step each measure, and their reports cannot be told apart.
  const isMeasured = runners.some(({ measuresCoverage }) => measuresCoverage);
  return { isObserved: true, ...(!isMeasured && { parts: 'tests', hasSeveralRunners: true }) };
}

/** Beside a tool that builds on its old outputs, no other may write any. */
function memoryOf(tools: ToolTraits[]): Pick<Traits, 'remembers'> {
  const [maker, ...others] = tools.filter((tool) => tool.makesOutputs);
  if (maker?.remembers === 'outputs' && others.length === 0) return { remembers: 'outputs' };
  return tools.some((tool) => tool.remembers === 'checks') ? { remembers: 'checks' } : {};
}

function unreadBy(tools: ToolTraits[]): Pick<Traits, 'neverReads'> {
  if (tools.length === 0 || !tools.every(({ neverReads }) => neverReads)) return {};
  return { neverReads: tools.every(({ neverReads }) => neverReads === 'assets') ? 'assets' : 'prose' };
}

function combine(tools: ToolTraits[]): Traits {
  const knowsWrites = tools.every(({ writes }) => writes !== undefined);
  return {
    writesSources: tools.some((tool) => tool.writesSources),
    takesPaths: tools.some((tool) => tool.takesPaths),
    judgesFilesAlone: tools.length > 0 && tools.every((tool) => tool.takesPaths && tool.judgesFilesAlone),
    ...(tools.some((tool) => tool.readsNames) && { readsNames: true }),
    ...partsOf(tools),
    ...memoryOf(tools),
    ...unreadBy(tools),
    measuresCoverage: tools.some((tool) => tool.measuresCoverage),
    ...(tools.length === 1 && tools[0]?.leavesOutWith && { leavesOutWith: tools[0].leavesOutWith }),
    makesOutputs: tools.some((tool) => tool.makesOutputs),
    ...(knowsWrites && { writes: [...new Set(tools.flatMap(({ writes = [] }) => writes))] }),
    keepsOrder: tools.some((tool) => tool.keepsOrder),
  };
}

/** The traits of the step whose script is at `path`, in the app at `dir`. */
export function traitsOf(step: StepName, path: string, dir: string, files: RepoFiles): Traits {
  const script = files.text(path) ?? '';
  const commands = authorship(script) === 'ours' ? stepCommands(script) : undefined;
  const calls = commands?.map((words) => traitsOfCall(words, step, dir, files));
  return calls?.every((tools) => tools !== undefined) ? combine(calls.flat()) : cautiousTraits(step);
}
