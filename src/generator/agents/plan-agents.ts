import { ignoredAmong } from '../../runtime/git/ignored.js';
import { AGENTS, type Agent } from '../../runtime/hooks/agent/agents.js';
import { DESCRIPTORS, HOOK_NAMES, wiredAgents } from '../../runtime/hooks/agent/descriptors.js';
import { HARNESSES } from '../../runtime/hooks/agent/harnesses.js';
import { parseSettings, wiredHandlers, withHook } from '../../runtime/hooks/agent/settings-text.js';
import {
  AGENTS_IMPORT,
  behindLinks,
  claudeInstructions,
  type Entry,
  withNote,
} from '../../runtime/hooks/agent/wiring.js';
import { UserError } from '../../runtime/model/user-error.js';
import { tryRead } from '../../runtime/state/disk.js';
import { entryAt } from '../disk.js';
import type { Options } from '../options.js';
import { editFile } from '../plan/edit-file.js';
import type { FileAction } from '../plan/plan.js';
import { instructionFiles, NOTE_MARKER, noteBullets, noteFile, withoutNote, withRules } from './note.js';
import { isOurPlugin, withPlugin } from './opencode-plugin.js';
import { isBare, withoutHooks } from './remove-hooks.js';

const IMPORTING_FILE = `${AGENTS_IMPORT}\n${NOTE_MARKER}\n`;

interface AgentPlan {
  files: FileAction[];
  notes: string[];
}

function settingsText(root: string, agent: Agent): string {
  return tryRead(`${root}/${HARNESSES[agent].settings}`) ?? '';
}

function settingsOf(root: string, agent: Agent): Entry {
  return agent === 'opencode' ? {} : parseSettings(agent, settingsText(root, agent));
}

/** The harnesses that the repo shows signs of, and that have no stop hook of ours yet. */
export function unwiredAgents(root: string): Agent[] {
  const isUsed = (agent: Agent): boolean => DESCRIPTORS[agent].signs.some((path) => entryAt(root, path));
  return AGENTS.filter((agent) => isUsed(agent) && !wiredAgents(root).includes(agent));
}

function cautions(root: string, agent: Agent, settings: Entry): string[] {
  const path = HARNESSES[agent].settings;
  return [
    settings.disableAllHooks === true && `${path} has disableAllHooks, so no hook runs until you take that out`,
    /snuff\b.* --hook\b/.test(settingsText(root, agent)) &&
      `${path} also calls snuff --hook, which the new hook covers. Take that one out`,
  ].filter((note) => note !== false);
}

/** `taken` holds the root scripts whose names the repo uses for its own. */
export async function planAgents(root: string, { agents, afterEdit }: Options, taken: string[]): Promise<AgentPlan> {
  if (taken.includes('bin/snuff')) {
    if (agents.length === 0) return { files: [], notes: [] };
    throw new UserError("bin/snuff is not ours, and the agents' hooks call it. Move it, or replace it with --force");
  }
  // A hook that someone wired by hand may call another `snuff` than the repo's.
  const wiredByUs = wiredAgents(root).filter((agent) =>
    settingsText(root, agent).includes(`hook stop --agent ${agent}`),
  );
  const files = new Map<string, FileAction>();
  const notes: string[] = [];
  const add = (action: FileAction): unknown => files.set(action.path, action);
  for (const agent of new Set([...agents, ...wiredByUs])) {
    const { title, trust } = DESCRIPTORS[agent];
    const isNamed = agents.includes(agent);
    const hooks = HOOK_NAMES.filter((hook) => hook !== 'edit' || (afterEdit && isNamed));
    const why = `adds the hooks that check each turn${hooks.includes('edit') ? ' and each edit' : ''}`;
    const wired = editFile(root, HARNESSES[agent].settings, why, (text) =>
      agent === 'opencode'
        ? withPlugin(text, afterEdit)
        : hooks.reduce((edited, hook) => withHook(agent, edited, hook), text),
    );
    if (!isNamed && wired.status === 'identical') continue;
    add(wired);
    const settings = settingsOf(root, agent);
    if (wired.status !== 'identical') notes.push(`${title} ${trust}`);
    notes.push(...cautions(root, agent, settings));
    const note = noteFile(root, agent, settings);
    if (!isNamed && !tryRead(`${root}/${note}`)?.includes(NOTE_MARKER)) continue;
    add(
      editFile(root, note, 'adds a note for agents', (text) =>
        withRules(withNote(text, noteBullets(taken), NOTE_MARKER)),
      ),
    );
    const [claudeFile, start] = claudeInstructions(root);
    if (agent === 'claude' && start && !entryAt(root, claudeFile))
      add(editFile(root, claudeFile, 'imports AGENTS.md', () => IMPORTING_FILE));
  }
  // Settings that git ignores may hold secrets, so unlike our own files they are not brought into its sight.
  const ignored = [...(await ignoredAmong(root, [...files.keys()])).keys()];
  notes.push(...ignored.map((path) => `git ignores ${path}, so other clones and worktrees will not have it`));
  return { files: [...files.values()], notes };
}

function unwire(root: string, agent: Agent, plan: AgentPlan): Entry {
  const path = HARNESSES[agent].settings;
  const saved = settingsText(root, agent);
  if (saved.includes('bin/snuff --hook')) plan.notes.push(`${path} keeps the hook that snuff init --claude wrote`);
  if (!/snuff\b.* hook /.test(saved)) return {};
  if (agent === 'opencode') {
    if (isOurPlugin(saved)) plan.files.push(editFile(root, path, 'takes out our plugin', () => undefined));
    else plan.notes.push(`${path} is edited, so it stays. Delete it yourself`);
    return {};
  }
  const left = withoutHooks(agent, saved);
  if (left !== saved)
    plan.files.push(editFile(root, path, 'takes out our hooks', () => (isBare(left) ? undefined : left)));
  if (HOOK_NAMES.some((hook) => wiredHandlers(agent, left, hook).length > 0)) {
    plan.notes.push(`${path} keeps an edited hook that calls snuff. Take it out yourself`);
  }
  return parseSettings(agent, saved);
}

/** Takes out the hooks of `agents`, and the note from each file that no other wired harness reads. */
export function planAgentRemoval(root: string, agents: readonly Agent[] = AGENTS): AgentPlan {
  const plan: AgentPlan = { files: [], notes: [] };
  const names = agents.flatMap((agent) => ['AGENTS.md', ...instructionFiles(agent, unwire(root, agent, plan))]);
  const staying = wiredAgents(root).filter((agent) => !agents.includes(agent));
  const kept = staying.map((agent) => behindLinks(root, noteFile(root, agent, settingsOf(root, agent))));
  const noted = names
    .filter((name) => tryRead(`${root}/${name}`)?.includes(NOTE_MARKER))
    .map((name) => behindLinks(root, name));
  for (const path of new Set(noted.filter((it) => !kept.includes(it)))) {
    plan.files.push(
      editFile(root, path, 'takes out our note', (text) => (text !== IMPORTING_FILE && withoutNote(text)) || undefined),
    );
  }
  return plan;
}
