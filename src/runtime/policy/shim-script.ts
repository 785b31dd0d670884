import { OWN_CALL_VARIABLE } from '../git/git.js';
import { mainWorktreeOf, type Repo } from '../git/repo.js';
import { RUNTIME_DIR } from '../model/layout.js';
import { mark } from '../model/marker.js';
import { shellQuote } from '../model/shell-quote.js';
import { GH_READS } from './calls/gh.js';
import { GIT_PLAIN, GIT_VALUED_OPTIONS } from './calls/git.js';
import { GOG_READS } from './calls/gog.js';
import { keptFolder } from './home.js';
import type { Tool } from './model.js';

/** An empty file beside each shim. By it, shims of two repos on one PATH pass each other by. */
export function tagOf(tool: Tool): string {
  return `.snuff-${tool}`;
}

function anyOf(table: string): string {
  return table.replaceAll(' ', '|');
}

function readTest(tool: Tool): string {
  if (tool === 'git') {
    return `while [ $# -gt 1 ]; do
    case $1 in ${anyOf(GIT_VALUED_OPTIONS)}) shift 2 ;; -*) shift ;; *) break ;; esac
  done
  case \${1-} in ${anyOf(GIT_PLAIN)}) return ;; esac`;
  }
  const { commands, groups, verbs } = tool === 'gh' ? GH_READS : GOG_READS;
  return `case \${1-} in
    ${anyOf(commands)}) return ;;
    ${anyOf(groups)}) case \${2-} in ${anyOf(verbs)}) return ;; esac ;;
  esac`;
}

/** A read starts no process but the real program. The repo's own runtime is preferred, as it wrote the sentinels. */
export function shimScript(repo: Repo, tool: Tool, dir: string): string {
  return mark(`#!/bin/sh
# Ask the policy, then become the real ${tool}.
# shellcheck disable=SC2016,SC3013
snuff_root=${shellQuote(mainWorktreeOf(repo))}
snuff_kept=${shellQuote(`${keptFolder(repo)}/snuff`)}
snuff_path=$PATH:
while :; do
  [ -n "$snuff_path" ] || { echo '${tool}: only the shim is on PATH. Install ${tool}' >&2; exit 127; }
  snuff_dir=\${snuff_path%%:*} snuff_path=\${snuff_path#*:}
  snuff_real=\${snuff_dir:=.}/${tool}
  [ -f "$snuff_real" ] && [ -x "$snuff_real" ] && ! [ -e "$snuff_dir/${tagOf(tool)}" ] && ! [ "$snuff_real" -ef "$0" ] && break
done
is_plain() {
  ${readTest(tool)}
  [ -n "\${${OWN_CALL_VARIABLE}-}" ]
}
ask() {
  set -- policy guard ${tool} "$snuff_root" ${shellQuote(dir)} "$snuff_real" "$@"
  [ -f "$snuff_root/${RUNTIME_DIR}/launch" ] && exec /bin/sh -c 'bin=$0/bin; . "$0/${RUNTIME_DIR}/launch"' "$snuff_root" "$@"
  [ -f "$snuff_kept" ] && exec "$snuff_kept" "$@"
  echo "$0: its repo has moved. Run snuff policy hooks enable ${tool} there" >&2
  exit 1
}
if ! is_plain "$@"; then
  snuff_preamble=$(ask "$@" </dev/null) || exit
  eval "$snuff_preamble"
fi
exec "$snuff_real" "$@"
`);
}
