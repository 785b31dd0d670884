import { rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { installGitHooks, planGitHooks } from '../../hooks/git/install.js';
import { shellQuote } from '../../model/shell-quote.js';
import { messageOf, UserError } from '../../model/user-error.js';
import { keptFolder, policyHome, stateFile } from '../../policy/home.js';
import { logEvent, withPolicyLock } from '../../policy/journal.js';
import { CI_GATE, MODES, type Policy, TOOLS, type Tool } from '../../policy/model.js';
import { changeFor, defaultPolicy } from '../../policy/presets.js';
import { receiptsFolder } from '../../policy/receipts.js';
import { keepRuntime, removeShim, shimStatus, writeShim } from '../../policy/shims.js';
import { confirm, hasTerminal } from '../../policy/sign-off.js';
import { readPolicy, updatePolicy } from '../../policy/state.js';
import { statOf } from '../../state/disk.js';
import { writeWhole } from '../../state/write-whole.js';
import { oneOf, type VerbCall, type VerbResult } from './verb.js';

/** By name, because Harness CI keeps its pipelines in a folder of the same name. */
const IGNORED = '/.gitignore\n/state.json*\n/events.ndjson\n/receipts/\n/bin/\n/lock/\n';

function pathLine(shim: string): string {
  return `export PATH=${shellQuote(dirname(shim))}:$PATH`;
}

/** Keeps the tool's mode and folder unless the flags give others. */
async function enable({ repo, flags }: VerbCall, tool: Tool): Promise<VerbResult> {
  const chosenMode = flags.mode === undefined ? undefined : oneOf('--mode', flags.mode, MODES);
  const chosenDir = flags['shim-dir'] && resolve(flags['shim-dir']);
  if (chosenDir?.includes(':')) throw new UserError('PATH cannot hold a colon. Choose another --shim-dir');
  const notes: string[] = [];
  const policy = await updatePolicy(repo, ({ hooks }) => {
    const old = hooks[tool];
    const dir = chosenDir || (old?.dir ?? 'bin');
    const backup = writeShim(repo, tool, dir, flags.force);
    keepRuntime(repo);
    if (backup) notes.push(`Backup: ${backup}`);
    if (old && resolve(policyHome(repo), old.dir) !== resolve(policyHome(repo), dir)) removeShim(repo, tool, old.dir);
    hooks[tool] = { mode: chosenMode ?? old?.mode ?? 'enforced', dir };
  });
  for (const { advice, backup } of tool === 'git'
    ? await installGitHooks(repo, ['pre-push'], { force: flags.force })
    : []) {
    if (advice || backup) notes.push(advice ?? `Backup: ${backup}`);
  }
  const shim = shimStatus(repo, policy, tool);
  await logEvent(repo, 'hook', { tool, mode: shim.mode });
  if (!shim.on_path) notes.push(`Where the agent runs: ${pathLine(`${shim.path}`)}`);
  return { ok: true, facts: { ...shim, notes }, lines: [`${tool}: ${shim.mode}, through ${shim.path}`, ...notes] };
}

async function setUp(call: VerbCall, installsGit?: boolean): Promise<VerbResult> {
  const { repo, flags, command } = call;
  const hasApps = (await call.open()).apps.size > 0;
  const policy = await updatePolicy(repo, changeFor(flags, hasApps), defaultPolicy(hasApps));
  const ignoreFile = `${policyHome(repo)}/.gitignore`;
  if (!statOf(ignoreFile)) writeWhole(ignoreFile, IGNORED);
  await logEvent(repo, 'init');
  const git = installsGit ? await enable(call, 'git') : undefined;
  const needs = ['commit', 'push', 'merge'].map(
    (action) => `${action} needs ${policy.actions[action]?.join(', ') || 'nothing'}`,
  );
  const lines = [
    `Policy: ${stateFile(repo)}`,
    ...needs,
    ...(git?.lines ?? [`To enforce it: ${command} hooks enable git`]),
  ];
  return {
    ok: true,
    facts: { state: readPolicy(repo), git: git?.facts },
    lines: [...lines, `To sign off: ${command} ok`],
  };
}

export function init(call: VerbCall): Promise<VerbResult> {
  return setUp(call, true);
}

export function onboard(call: VerbCall): Promise<VerbResult> {
  return setUp(call, call.flags['auto-install-git']);
}

export async function hooks(call: VerbCall): Promise<VerbResult> {
  const { repo, positionals } = call;
  const verb = oneOf('the word after hooks', positionals[0], ['enable', 'disable', 'status']);
  const tools = verb === 'status' && !positionals[1] ? TOOLS : [oneOf('the tool', positionals[1], TOOLS)];
  const [tool] = tools as [Tool];
  let policy = readPolicy(repo);
  if (verb === 'enable') return enable(call, tool);
  if (verb === 'disable') {
    policy = await updatePolicy(repo, ({ hooks }) => {
      removeShim(repo, tool, hooks[tool]?.dir ?? 'bin');
      delete hooks[tool];
    });
    await logEvent(repo, 'hook', { tool, mode: 'off' });
  }
  const shims = tools.map((one) => shimStatus(repo, policy, one));
  const lines = shims.map(
    ({ tool, mode, on_path }) => `${tool}: ${mode ?? 'off'}${mode && !on_path ? ', not on PATH' : ''}`,
  );
  return { ok: true, facts: { hooks: shims }, lines };
}

/** An error lets a write through or stops them all. PATH is only a warning, since the agent's may not be this one. */
export async function doctor({ repo, command, open }: VerbCall): Promise<VerbResult> {
  const [errors, warnings]: [string[], string[]] = [[], []];
  try {
    const policy = readPolicy(repo);
    for (const { tool, path, current, on_path } of TOOLS.map((one) => shimStatus(repo, policy, one))) {
      const mend = `Run ${command} hooks enable ${tool}`;
      if (!path && tool === 'git') warnings.push(`git is not guarded. ${mend}`);
      if (path && !current) errors.push(`${path} is missing, edited or out of date. ${mend}`);
      else if (path && !on_path) warnings.push(`the ${tool} shim is not first on PATH. Run ${pathLine(path)}`);
    }
    for (const { state, advice } of policy.hooks.git ? await planGitHooks(repo, ['pre-push']) : []) {
      // A hook manager may have the line in a file that we do not read.
      const found = state === 'managed' ? warnings : errors;
      if (state === 'managed' ? advice : state !== 'identical')
        found.push(advice ?? `the pre-push hook is missing or out of date. Run ${command} init`);
    }
    if ((await open()).apps.size > 0 && !policy.actions.push?.includes(CI_GATE)) {
      warnings.push(`push does not need ci. Run ${command} init --action-gate push=ci,human-signoff`);
    }
  } catch (error) {
    errors.push(messageOf(error));
  }
  const lines = [...errors.map((line) => `FAIL  ${line}`), ...warnings.map((line) => `WARN  ${line}`)];
  return {
    ok: errors.length === 0,
    facts: { errors, warnings },
    lines: lines.length > 0 ? lines : ['The policy is in order.'],
  };
}

/** The events stay, as the record of what was done. It works on broken state too. */
export async function reset({ repo, flags }: VerbCall): Promise<VerbResult> {
  const { full = false, force } = flags;
  let shims: Policy['hooks'] = {};
  try {
    shims = readPolicy(repo).hooks;
  } catch (error) {
    if (!statOf(stateFile(repo)) && !statOf(keptFolder(repo))) throw error;
  }
  if (full && !force && !((await hasTerminal()) && (await confirm('Remove the policy?')))) {
    throw new UserError('the policy stays. To remove it, confirm at a terminal or add --force', 1);
  }
  await withPolicyLock(repo, () => {
    for (const tool of full ? TOOLS : []) removeShim(repo, tool, shims[tool]?.dir ?? 'bin');
    for (const path of [receiptsFolder(repo), ...(full ? [keptFolder(repo), stateFile(repo)] : [])]) {
      rmSync(path, { recursive: true, force: true });
    }
  });
  await logEvent(repo, 'reset', { full });
  return {
    ok: true,
    facts: { full },
    lines: [full ? 'Removed the policy and its receipts.' : 'Removed all receipts.'],
  };
}
