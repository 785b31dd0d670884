import { dirname, isAbsolute } from 'node:path';
import { statOf } from '../state/disk.js';
import { untraced } from '../state/trace.js';

/** These name a run, or differ between a terminal, a git hook and an agent. With them no pass would be found again. */
const NEVER_COUNTS =
  /^(?:CI|CONTINUOUS_INTEGRATION|BUILD_(?:ID|NUMBER|URL)|RUN_ID|PATH|MANPATH|(?:OLD)?PWD|INIT_CWD|HOME|USER(?:NAME)?|LOGNAME|HOSTNAME|SHELL|SHLVL|IFS|PS\d|_|TE?MP(?:DIR)?|TERM\w*|COLORTERM|COLUMNS|LINES|(?:NO|FORCE)_COLOR|CLICOLOR\w*|LANG(?:UAGE)?|LC_\w+|EDITOR|VISUAL|PAGER|DISPLAY|TMUX\w*|VIRTUAL_ENV\w*|DO_NOT_TRACK|REPO_ROOT|(?:AI_)?AGENT|(?:CI|GITHUB(?!_TOKEN)|GITLAB|RUNNER|BUILDKITE|CIRCLE|JENKINS|TRAVIS|GIT|SSH|XDG|SNUFF|CODEX|CURSOR|COPILOT|GEMINI_CLI|OPENCODE|VSCODE|HUSKY|LEFTHOOK|PRE_COMMIT|npm)(?:_\w*)?|CLAUDE\w*)$/;

/** Settings of a tool or of the clock, which hold no secret. */
const HARMLESS =
  /^(?:TZ|(?:NODE|BABEL|RAILS|RACK|APP)_ENV|NODE_OPTIONS|DEBUG|GO(?:FLAGS|OS|ARCH|EXPERIMENT|DEBUG|WORK|111MODULE)|CGO_ENABLED|RUST\w*|CARGO_(?:ENCODED|BUILD|PROFILE)_\w+|PYTHON\w+|PYTEST_\w+|DJANGO_SETTINGS_MODULE|RUBYOPT|SPEC_OPTS)$/;

/** The names, among those that the scan found and those of an app's tools, that are set and count. */
export function setVariables(names: Iterable<string>): string[] {
  const found = [...names].flatMap((name) =>
    name.endsWith('*') ? Object.keys(process.env).filter((one) => one.startsWith(name.slice(0, -1))) : name,
  );
  return found.filter((name) => process.env[name] !== undefined && !NEVER_COUNTS.test(name));
}

/** Whether a digest of its value would tell others nothing that they should not know. A place on the disk is no secret. */
export function isHarmless(name: string, value: string): boolean {
  const folder = dirname(value);
  return HARMLESS.test(name) || (isAbsolute(value) && folder !== '/' && !!untraced(() => statOf(folder)));
}
