import { posix } from 'node:path';
import { nameOf } from '../../../runtime/model/paths.js';
import { BROWSER_SCRIPT, drivesBrowser } from '../../../runtime/stacks/javascript-steps/browser-tests.js';
import { declaredIn } from '../../../runtime/stacks/javascript-steps/package.js';
import { commandsOf, firstScript, throughManager } from '../../../runtime/stacks/javascript-steps/script-commands.js';
import type { Setup } from '../detector.js';
import type { DetectedApp } from './app.js';
import type { LeftOut } from './usual-lines.js';

type ManualGate = NonNullable<Setup['manualGates']>[number];

/** Why the build cannot run on a fresh clone. */
function secretNeeded(app: DetectedApp): string | undefined {
  const build = firstScript(['build'], app, app);
  if (!build) return undefined;
  const text = [app.scripts.build, ...build.commands.map((command) => command.text)].join('\n');
  const called = Object.keys(app.scripts).filter((name) => text.split(/\s+/).includes(name));
  const all = [text, ...called.map((name) => app.scripts[name])].join('\n');
  const loader = /(?:dotenvx?|env-cmd)(?: run)?(?: (?:-[ef]|--file) (\S+))?|--env-file[= ](\S+)/.exec(all);
  const file = loader && posix.join(app.dir, loader[1] ?? loader[2] ?? '.env');
  if (file && !app.files.named(nameOf(file)).includes(file)) return `it reads ${file}, which is not in the repo`;
  if (/\bnext build/.test(all) && declaredIn(app, '@t3-oss/env-nextjs')) return 'it checks that its variables are set';
  const service =
    /prisma (?:migrate|db push)|drizzle-kit (?:push|migrate)|sentry-cli|\b(?:op|doppler|infisical) run/.exec(all);
  return service ? `it runs ${service[0]}` : undefined;
}

/** A build that another app needs stays a step. */
export function buildGate(app: DetectedApp): ManualGate | undefined {
  const why = app.hasDependents ? undefined : secretNeeded(app);
  return why ? { name: 'build', run: throughManager(app, 'build').words.join(' '), why } : undefined;
}

/** Scripts that have a check's name, and do what no check may or need what no step brings. */
export function leftOutGates(leftOut: LeftOut[], app: DetectedApp): ManualGate[] {
  const manual = new Map(leftOut.filter(({ isManual }) => isManual).map(({ script, why }) => [script, why]));
  return [...manual].map(([script, why]) => ({
    name: script.replace(/[^\w-]+/g, '-'),
    run: throughManager(app, script).words.join(' '),
    why,
  }));
}

export function browserGates(app: DetectedApp): ManualGate[] {
  const why = 'browser and end-to-end tests are too slow for every commit';
  const commands = 'test' in app.scripts ? commandsOf('test', app, app) : [];
  // One that the test script calls may only simulate a browser, and then the step runs it.
  const isCalled = (name: string): boolean => commands.some(({ from }) => from === name);
  const named = Object.keys(app.scripts).filter((name) => BROWSER_SCRIPT.test(name) && !isCalled(name));
  const inTest = commands.filter((one) => drivesBrowser(one, app));
  const owners = inTest.map(({ script, from }) => script ?? from ?? 'test');
  return [...new Set([...named, ...owners])].map((name) => ({
    name: name
      .replace(/^tests?[:_-](?=.)/, '')
      .replace(/^test$/, 'e2e')
      .replace(/[^\w-]+/g, '-'),
    run: throughManager(app, name).words.join(' '),
    why,
  }));
}
