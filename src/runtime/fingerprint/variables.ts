import { dirname, isAbsolute } from 'node:path';
import { statOf } from '../state/disk.js';
import { untraced } from '../state/trace.js';

function anyOf(patterns: string): RegExp {
  return new RegExp(`^(?:${patterns.trim().split(/\s+/).join('|')})$`);
}

/** These name a run, or differ between a terminal, a git hook and an agent. With them no pass would be found again. */
export const NEVER_COUNTS = anyOf(String.raw`
  CI CONTINUOUS_INTEGRATION BUILD_(?:ID|NUMBER|URL) RUN_ID (?:CI|RUNNER|BUILDKITE|CIRCLE|TRAVIS)_\w+ GITLAB_CI BUILDKITE
  GITHUB_(?:ACT\w+|RUN_\w+|SHA|\w*REF\w*|EVENT_\w+|JOB|WORK\w+|REPOSITORY\w*|OUTPUT|ENV|PATH|STEP_SUMMARY|\w+_URL)
  PATH MANPATH (?:OLD)?PWD INIT_CWD HOME USER(?:NAME)? LOGNAME HOSTNAME SHELL SHLVL IFS PS\d _ (?:TEMP|TMP)(?:DIR)? NODE
  TERM\w* COLOR(?:TERM)? COLUMNS LINES (?:NO|FORCE)_COLOR CLICOLOR\w* LANG(?:UAGE)? LC_\w+ EDITOR VISUAL PAGER DISPLAY
  TMUX\w* VIRTUAL_ENV\w* DO_NOT_TRACK REPO_ROOT SSH_(?:AUTH_SOCK|AGENT_PID|TTY|CLIENT|CONNECTION)
  (?:GIT|XDG|SNUFF|VSCODE|npm|CLAUDE_CODE|CODEX_SANDBOX)_\w+ HUSKY LEFTHOOK\w* PRE_COMMIT\w*
  (?:AI_|CURSOR_)?AGENT CLAUDECODE CLAUDE_PROJECT_DIR CODEX_SANDBOX GEMINI_CLI COPILOT_CLI OPENCODE
`);

/** Settings of a tool or of the clock, which hold no secret. */
const HARMLESS =
  /^(?:TZ|(?:NODE|BABEL|RAILS|RACK|APP)_ENV|NODE_OPTIONS|TS_NODE_\w+|DEBUG|GO(?:FLAGS|OS|ARCH|EXPERIMENT|DEBUG|WORK|111MODULE)|CGO_ENABLED|RUST\w*|CARGO_(?:ENCODED|BUILD|PROFILE)_\w+|PYTHON\w+|PYTEST_\w+|DJANGO_SETTINGS_MODULE|RUBYOPT|SPEC_OPTS)$/;

let counting: Set<string> | undefined;

/** The names, among those that the scan found and those of an app's tools, that are set and count. */
export function setVariables(names: Iterable<string>): string[] {
  // Most are not set. Asking for the names alone keeps those out of the trace.
  counting ??= new Set(Object.keys(process.env).filter((name) => !NEVER_COUNTS.test(name)));
  const set = counting;
  return [...names].flatMap((name) => {
    if (!name.includes('*')) return set.has(name) ? name : [];
    const pattern = anyOf(name.replace(/[^\w*]/g, '.').replace(/\*+/g, '.*'));
    return [...set].filter((one) => pattern.test(one));
  });
}

/** Whether a digest of its value would tell others nothing that they should not know. A place on the disk is no secret. */
export function isHarmless(name: string, value: string): boolean {
  const folder = dirname(value);
  return HARMLESS.test(name) || (isAbsolute(value) && folder !== '/' && !!untraced(() => statOf(folder)));
}
