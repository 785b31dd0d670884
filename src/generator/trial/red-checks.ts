import { join } from 'node:path';
import { appId } from '../../runtime/model/layout.js';
import { foldersAbove, inDir } from '../../runtime/model/paths.js';
import { STEP_NAMES } from '../../runtime/model/traits.js';
import { capture } from '../../runtime/process/capture.js';
import { asInCi } from '../../runtime/process/environment.js';
import type { Row } from '../../runtime/report/row.js';
import type { OwnCall } from '../checks/fate.js';
import { atRoot } from '../checks/gate-list.js';
import { entryAt } from '../disk.js';
import type { Plan, PlannedApp } from '../plan/plan.js';

const TIMEOUT_MS = 600_000;

/** A gate, or one step of an app, that failed. */
export interface RedCheck {
  check: string;
  /** For an app: its folder, the step, and that step's script. */
  dir?: string;
  step?: string;
  script?: string;
  /** The repo's own command for the same work, and whether that fails too. */
  ownCommand?: string;
  ownIsRed?: boolean;
  canBeAdvisory: boolean;
}

/** As in a job that has installed the app: its programs come first on PATH. */
async function fails({ run, cwd, env }: OwnCall, appDir: string, root: string): Promise<boolean> {
  const installed = [cwd, appDir, ...foldersAbove(appDir)]
    .flatMap((dir) => [inDir(dir, 'node_modules/.bin'), inDir(dir, '.venv/bin')])
    .filter((folder) => entryAt(root, folder))
    .map((folder) => join(root, folder));
  const { code } = await capture(['sh', '-c', run], {
    cwd: join(root, cwd),
    env: { ...asInCi(), ...env, PATH: [...installed, process.env.PATH].join(':') },
    timeoutMs: TIMEOUT_MS,
  });
  return code !== 0;
}

function redGate({ name, kind }: Row, { checks }: Plan): RedCheck {
  const adopted = checks.find((fate) => fate.becomes === 'gate' && fate.gate === name);
  return {
    check: name,
    canBeAdvisory: kind === 'gate',
    ...(adopted && { ownCommand: adopted.command, ownIsRed: true }),
  };
}

/** What failed in each row. A step is compared with the repo's own commands, each of which runs once at most. */
export async function redChecksOf(rows: Row[], plan: Plan): Promise<RedCheck[]> {
  const verdicts = new Map<OwnCall, boolean>();
  const compare = async ({ dir }: PlannedApp, step: string): Promise<Partial<RedCheck>> => {
    const calls = plan.ownCalls.filter((call) => call.step === step && call.apps.includes(dir));
    for (const call of calls) {
      if (!verdicts.has(call)) verdicts.set(call, await fails(call, dir, plan.root));
      if (verdicts.get(call)) return { ownCommand: atRoot(call.cwd, call.run), ownIsRed: true };
    }
    return calls[0] ? { ownCommand: atRoot(calls[0].cwd, calls[0].run), ownIsRed: false } : {};
  };
  const red: RedCheck[] = [];
  for (const row of rows) {
    const app = row.kind === 'app' ? plan.apps.find(({ dir }) => appId(dir) === row.name) : undefined;
    if (!app) red.push(redGate(row, plan));
    for (const { name: step, status } of (app && row.steps) ?? []) {
      if (!app || status !== 'fail') continue;
      const isStep = STEP_NAMES.some((name) => name === step);
      const script = isStep ? inDir(app.scripts, step) : undefined;
      const canBeAdvisory = isStep || step === 'coverage';
      red.push({ check: row.name, dir: app.dir, step, script, canBeAdvisory, ...(await compare(app, step)) });
    }
  }
  return red;
}
