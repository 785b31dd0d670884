// The lines of a step, as its script and the plan put them.
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import type { StepName } from '../../../runtime/model/traits.js';
import { flagsFor, STEP_FUNCTION } from '../../../runtime/stacks/javascript-steps/step-call.js';
import type { ToolChoice } from '../detector.js';
import type { DetectedApp } from './app.js';
import type { StepLine } from './step-line.js';
import type { LeftOut, Steps } from './usual-lines.js';

function commentOn({ step, choice }: StepLine, app: DetectedApp): string {
  if (choice.script) return choice.isAtRoot ? "From the root's package.json." : 'From package.json.';
  if (!choice.hasFallback) return 'From package.json.';
  const fallback = {
    format: 'the formatter that is set up',
    lint: 'the linter that is set up',
    build: app.language === 'typescript' ? 'tsc' : 'node --check',
    test: 'the runner that is set up',
  }[step];
  return `From package.json; with ${choice.scripts === 'typecheck build' ? 'neither' : 'none'}, ${fallback}.`;
}

function textOf(line: StepLine, app: DetectedApp): string {
  const { step, choice } = line;
  const isGradual = line.isGradual && (step === 'format' || (step !== 'test' && !choice.script));
  const named = choice.script && `--${choice.isAtRoot ? 'root-' : ''}script=${shellQuote(choice.script)}`;
  return [
    STEP_FUNCTION,
    choice.scripts,
    ...(named ? [named] : choice.hasFallback ? [] : ['--no-fallback']),
    ...flagsFor({ ...app, isGradual }, app.dir),
    ...(step === 'build' ? [] : ['"$@"']),
    `# ${commentOn(line, app)}`,
  ].join(' ');
}

function reasonOf({ script, why }: LeftOut): string {
  return `its "${script}" script is left out, as ${why}`;
}

export function scriptLines(step: StepName, { lines, leftOut }: Steps, app: DetectedApp): string[] {
  const calls = lines.filter((line) => line.step === step).map((line) => textOf(line, app));
  const reasons = leftOut.filter((one) => one.step === step).map(reasonOf);
  return calls.length > 0 ? calls : [`echo ${shellQuote(`Nothing to do: ${reasons.join('; ')}`)}`];
}

export function choiceFor(step: StepName, { lines, leftOut }: Steps): ToolChoice {
  const plans = lines.filter((line) => line.step === step).map(({ plan }) => plan);
  const reasons = leftOut.filter((one) => one.step === step).map(reasonOf);
  const whys = plans.map(({ why, commands }) =>
    commands.some(({ isGradual }) => isGradual) ? `${why}; on files that change` : why,
  );
  const tools = new Set(plans.flatMap(({ tool }) => tool.split(', ')));
  return { step, tool: [...tools].join(', ') || 'nothing', why: [...whys, ...reasons].join('; ') };
}
