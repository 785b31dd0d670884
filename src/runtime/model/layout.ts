import { PHASES } from './check.js';
import { inDir, ROOT } from './paths.js';

export const MANIFEST_NAMES = ['snuff.yaml', 'snuff.yml', 'snuff.json'];
export const STOP_SETTINGS = '.post-turn-quality.toml';
export const STATE_DIR = '.snuff';
export const POLICY_DIR = '.harness';
export const RUNTIME_DIR = 'bin/_runtime';
export const LIB_DIR = 'bin/_lib';
export const WORKFLOW = '.github/workflows/snuff.yml';
const ROOT_APP_ID = '_root';
export const REPO_CHECK_ID = '_root-tests';

export const ROOT_SCRIPTS = [...PHASES, '_dispatch', '_root-tests', '_root-changed', 'snuff'].map(
  (name) => `bin/${name}`,
);

/** What we write at the root, and no step reads. */
export const OWN_PATHS = [...ROOT_SCRIPTS, RUNTIME_DIR, POLICY_DIR, ...MANIFEST_NAMES];

/** What agents read. No app does. */
export const AGENT_PATHS = [
  'CLAUDE.md',
  'CLAUDE.local.md',
  'AGENTS.md',
  'AGENTS.override.md',
  'GEMINI.md',
  '.claude',
  '.codex',
  '.cursor',
  '.gemini',
  '.opencode',
  '.github/hooks',
  '.github/instructions',
  '.github/copilot-instructions.md',
];

/** A change here selects the repo check. */
export const REPO_CHECK_PATHS = ['README.md', 'tests', 'checks', ...AGENT_PATHS];

/** Left out when they are untracked and directly under an app or the root, even if git does not ignore them. */
export const TOOL_FOLDERS = ['.flow-states', '.mypy_cache', '.venv', 'node_modules', 'vendor', 'target', '.build'];

export function appId(dir: string): string {
  return dir === ROOT ? ROOT_APP_ID : dir;
}

/**
 * Where an app's seven scripts may be. The second is for an app that already uses one of the names, and the third for
 * one whose bin is a file, a link, or a folder of commands that it publishes.
 */
export function scriptFolders(dir: string): string[] {
  return dir === ROOT ? ['bin/_root'] : [inDir(dir, 'bin'), inDir(dir, 'bin/_snuff'), inDir(dir, '_snuff')];
}

export const PNPM_WORKSPACE = 'pnpm-workspace.yaml';
