import prompts, { type PromptObject } from 'prompts';
import { AGENTS, type Agent } from '../../runtime/hooks/agent/agents.js';
import { DESCRIPTORS } from '../../runtime/hooks/agent/descriptors.js';
import { UserError } from '../../runtime/model/user-error.js';
import { unwiredAgents } from '../agents/plan-agents.js';
import type { Options } from '../options.js';
import type { Plan } from '../plan/plan.js';
import { appName } from './plan-text.js';

/** A way to change the plan from the prompt. Its answer is laid over the options, and the plan is made again. */
interface Adjustment {
  title: string;
  applies(plan: Plan, options: Options): boolean;
  ask(plan: Plan, options: Options): Promise<Partial<Options>>;
}

function cancelled(exitCode: number): UserError {
  return new UserError('cancelled. Nothing was written', exitCode);
}

function answerTo<T>(question: Omit<PromptObject, 'name'>): Promise<T> {
  return new Promise((resolve, reject) => {
    // When its input ends, a prompt neither answers nor cancels.
    const onEnd = () => reject(cancelled(1));
    process.stdin.once('end', onEnd);
    prompts({ ...question, name: 'answer' }, { onCancel: () => reject(cancelled(130)) }).then(({ answer }) => {
      process.stdin.off('end', onEnd);
      resolve(answer);
    }, reject);
  });
}

const ADJUSTMENTS: Adjustment[] = [
  {
    title: 'Choose the apps',
    applies: ({ apps }) => apps.length > 1 && apps.some(({ isNew }) => isNew),
    async ask({ apps }, { declined }) {
      const offered = [...apps.filter(({ isNew }) => isNew).map(({ dir }) => dir), ...declined].sort();
      const chosen = await answerTo<string[]>({
        type: 'multiselect',
        message: 'Which apps should be checked?',
        hint: 'Space toggles, Enter accepts',
        instructions: false,
        min: apps.every(({ isNew }) => isNew) ? 1 : 0,
        choices: offered.map((dir) => ({ title: appName(dir), value: dir, selected: !declined.includes(dir) })),
      });
      return { declined: offered.filter((dir) => !chosen.includes(dir)) };
    },
  },
  {
    title: 'Also check each commit and push, with git hooks',
    applies: ({ apps, hooks }) => apps.length > 0 && hooks.length === 0,
    ask: async () => ({ gitHooks: true }),
  },
  {
    title: "Also check each agent's turn, with a stop hook",
    applies: ({ root }, { remove, agents }) => !remove && agents.length === 0 && unwiredAgents(root).length > 0,
    async ask({ root }) {
      const used = unwiredAgents(root);
      const agents = await answerTo<Agent[]>({
        type: 'multiselect',
        message: 'Which agents?',
        hint: 'Space toggles, Enter accepts',
        instructions: false,
        choices: AGENTS.map((value) => ({ title: DESCRIPTORS[value].title, value, selected: used.includes(value) })),
      });
      const message = 'Also run bin/changed after each edit?';
      return { agents, afterEdit: agents.length > 0 && (await answerTo<boolean>({ type: 'confirm', message })) };
    },
  },
  {
    title: 'Add no tools',
    applies: ({ additions }) => additions.length > 0,
    ask: async () => ({ mayAddTools: false }),
  },
];

/** A question after the files are written, when giving up means no. */
export function confirm(message: string, initial: boolean): Promise<boolean> {
  return answerTo<boolean>({ type: 'confirm', message, initial }).catch(() => false);
}

export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

/** Undefined when the user accepts the plan, or else the options for the next one. */
export async function askAbout(plan: Plan, options: Options): Promise<Options | undefined> {
  const adjustments = ADJUSTMENTS.filter(({ applies }) => applies(plan, options));
  const answer = await answerTo<Adjustment | 'yes' | 'no'>({
    type: 'select',
    message: 'Go ahead?',
    choices: [
      { title: 'Yes', value: 'yes' },
      ...adjustments.map((adjustment) => ({ title: adjustment.title, value: adjustment })),
      { title: 'No', value: 'no' },
    ],
  });
  if (answer === 'no') throw cancelled(1);
  return answer === 'yes' ? undefined : { ...options, ...(await answer.ask(plan, options)) };
}
