import { tryRead } from '../../state/disk.js';
import { AGENTS, type Agent } from './agents.js';
import { HARNESSES } from './harnesses.js';
import { type Entry, HOOK_SECONDS } from './wiring.js';

export const HOOK_NAMES = ['stop', 'start', 'tool', 'subagent', 'settings', 'edit'] as const;
export type HookName = (typeof HOOK_NAMES)[number];

const SECONDS: Record<HookName, number> = {
  stop: HOOK_SECONDS,
  start: 60,
  tool: 60,
  settings: 60,
  subagent: HOOK_SECONDS,
  edit: 120,
};

/** How one harness is wired. What its hooks read and answer is in `HARNESSES`. */
export interface Descriptor {
  title: string;
  /** Any of these paths shows that the repo uses it. */
  signs: string[];
  events: Partial<Record<HookName, string>>;
  /** Its tools that edit files. */
  editMatcher?: string;
  shellTool?: string;
  /** Handlers sit in groups, which carry the matcher. Files of the other form need `version: 1`. */
  grouped: boolean;
  handler(command: string, timeout: number, hook: HookName): Entry;
  /** Instruction files that it reads. The first that exists takes the note, or else the last is made. */
  instructions: string[];
  /** What a person has to do before its hooks run. */
  trust: string;
}

function commandHandler(command: string, timeout: number): Entry {
  return { type: 'command', command, timeout };
}

const CLAUDE_EVENTS = { start: 'UserPromptSubmit', tool: 'PreToolUse', edit: 'PostToolUse', stop: 'Stop' };

export const DESCRIPTORS: Record<Agent, Descriptor> = {
  claude: {
    title: 'Claude Code',
    signs: ['.claude', 'CLAUDE.md'],
    events: { ...CLAUDE_EVENTS, subagent: 'SubagentStop', settings: 'ConfigChange' },
    shellTool: 'Bash',
    editMatcher: 'Edit|Write|MultiEdit|NotebookEdit',
    grouped: true,
    handler: commandHandler,
    instructions: ['CLAUDE.md', '.claude/CLAUDE.md'],
    trust: 'runs the hooks once you have trusted this folder, and only when started at the top of the repo',
  },
  codex: {
    title: 'Codex',
    signs: ['.codex', 'AGENTS.md', 'AGENTS.override.md'],
    events: CLAUDE_EVENTS,
    shellTool: 'Bash',
    editMatcher: 'Edit|Write',
    grouped: true,
    handler: commandHandler,
    instructions: ['AGENTS.override.md', 'AGENTS.md'],
    trust: 'skips each hook until you trust the project and approve the hook with /hooks',
  },
  cursor: {
    title: 'Cursor',
    signs: ['.cursor', '.cursorrules'],
    events: { start: 'beforeSubmitPrompt', stop: 'stop', edit: 'afterFileEdit' },
    grouped: false,
    handler: (command, timeout) => ({ command, timeout }),
    instructions: ['AGENTS.md'],
    trust: 'runs the hooks only in a trusted workspace',
  },
  gemini: {
    title: 'Gemini CLI',
    signs: ['.gemini', 'GEMINI.md'],
    events: { start: 'BeforeAgent', tool: 'BeforeTool', stop: 'AfterAgent', edit: 'AfterTool' },
    shellTool: 'run_shell_command',
    editMatcher: 'write_file|replace',
    grouped: true,
    handler: (command, timeout, hook) => ({ name: `snuff-${hook}`, ...commandHandler(command, timeout) }),
    instructions: ['GEMINI.md'],
    trust: 'warns about each new hook of a project; trust the folder, accept it, and start at the top of the repo',
  },
  copilot: {
    title: 'Copilot',
    signs: ['.github/copilot-instructions.md', '.github/copilot', '.github/instructions', '.github/hooks'],
    events: { start: 'userPromptSubmitted', tool: 'preToolUse', stop: 'agentStop', edit: 'postToolUse' },
    shellTool: 'bash',
    editMatcher: 'edit|create|apply_patch',
    grouped: false,
    handler: (bash, timeoutSec) => ({ type: 'command', bash, timeoutSec }),
    instructions: ['.github/copilot-instructions.md', 'AGENTS.md'],
    trust: 'needs this folder to be trusted, and its cloud agent needs the file to be committed',
  },
  opencode: {
    title: 'opencode',
    signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],
    events: {},
    grouped: false,
    handler: commandHandler,
    instructions: ['AGENTS.md'],
    trust: 'loads the plugin when it starts, unless it is given --pure',
  },
};

/** The harnesses whose settings call our stop hook. */
export function wiredAgents(root: string): Agent[] {
  return AGENTS.filter((agent) => /snuff\b.* hook stop\b/.test(tryRead(`${root}/${HARNESSES[agent].settings}`) ?? ''));
}

/** What each wired harness needs before it runs a hook. */
export function whyNoHookRan(root: string): string[] {
  return wiredAgents(root).map((agent) => `${DESCRIPTORS[agent].title} ${DESCRIPTORS[agent].trust}`);
}

/** The words after `snuff`. */
export function hookCall(hook: HookName): string {
  return `hook ${hook === 'subagent' ? 'stop' : hook}`;
}

/**
 * A harness starts the command in whatever folder the agent is in, which may be a worktree or a submodule. Codex and
 * Gemini ask for trust again when this text changes, so it must stay as it is.
 */
export function hookCommand(agent: Agent, hook: HookName): string {
  const outer = '$(git -C "$top/.." rev-parse --show-toplevel)';
  const script = [
    'top=$(git rev-parse --show-toplevel)',
    `[ -x "$top/bin/snuff" ] || top=${agent === 'claude' ? `\${CLAUDE_PROJECT_DIR:-${outer}}` : outer}`,
    // Exit 1 shows the person an error. Other codes, such as for a missing Node, would send the agent back for ever.
    // Copilot refuses a tool call when its hook fails.
    `"$top/bin/snuff" ${hookCall(hook)} --agent ${agent} || exit ${hook === 'tool' ? 0 : 1}`,
  ].join('; ');
  // These two may hand it to the person's own shell, such as fish.
  return agent === 'codex' || agent === 'cursor' ? `sh -c '${script}'` : script;
}

/** The item for the event's list. */
export function listItem(
  agent: Agent,
  hook: HookName,
  command = hookCommand(agent, hook),
  seconds = SECONDS[hook],
): Entry {
  const { handler, grouped, editMatcher, shellTool } = DESCRIPTORS[agent];
  const entry = handler(command, seconds * HARNESSES[agent].perSecond, hook);
  const tools = hook === 'tool' ? `${shellTool}|${editMatcher}` : hook === 'edit' && editMatcher;
  const matcher = tools ? { matcher: tools } : {};
  return grouped ? { ...matcher, hooks: [entry] } : { ...entry, ...matcher };
}
