# shellcheck shell=sh disable=SC2154 # step.sh sets the variables
# Written by create-snuff-bins (3669a46a). Your edits are kept.
# For JavaScript and TypeScript apps.

# package_script format|lint|test|[typecheck] [build] [OPTION...] [PATH...]
# Runs that script of package.json as it is now. With none, it runs the workspace root's on this app, or else the tool
# that the app is set up for. It also puts node_modules/.bin on PATH. Set SNUFF_DEBUG=1 to see the commands when the
# output is not a terminal.
#   --script='NAME ARG...'       runs this script instead
#   --root-script='NAME ARG...'  runs this script of the workspace's root instead, on this app's files
#   --no-fallback                with no script, runs nothing
#   --gradual                    the formatter, and a tool that no script runs, judge only the files that changed
#   --typescript                 the app is TypeScript
#   --manager=NAME               npm (the default), pnpm, bun, yarn, yarn-berry or yarn-pnp
#   --workspace=FOLDER           the root of its workspace
#   --no-new-tools               with no script, a tool that package.json lacks is a note, and no error
package_script() {
  need node 'Node 20 or newer'
  _worktrees=''
  [ "$PWD" != "$REPO_ROOT" ] || [ ! -e .git ] || _worktrees=$(git worktree list --porcelain 2>/dev/null) || :
  eval "set -- \"\$@\" -- $_flags"
  _commands=$(_commands_for '' "$@") || return
  # Asking for the changed files ties the step's pass to them, so only a step that needs them asks.
  if [ "$_commands" = changed_files ]; then
    _changed=$(changed_files) || return
    _commands=$(printf '%s\n' "$_changed" | _commands_for yes "$@" 4<&0) || return
  fi
  eval "$_commands"
}

# Node only works out the commands. It reads its program from stdin, where no package.json can make it an ES module.
_commands_for() {
  { _git ls-files -z --cached --others --exclude-standard -x node_modules -x .venv && printf //; } 2>/dev/null |
    NODE_OPTIONS='' node - "$REPO_ROOT" "$_left_out" "$_worktrees" "${SNUFF_COVERAGE-}" "$@" \
      3<&0 <"$REPO_ROOT/bin/_lib/package-script"
}

# package_install [--workspace=FOLDER] npm|pnpm|bun|yarn|yarn-berry [OPTION...]
# Locks what package.json asks for, upgrades nothing, and installs. Under --install it writes no lockfile, and a stale
# one is an error. One install serves a whole workspace.
package_install() (
  case $1 in --workspace=*) cd "${1#*=}" && shift || exit ;; esac
  manager=$1
  shift
  case $manager in
    npm) _npm_install --include=dev --no-audit --no-fund "$@" ;;
    pnpm) _install pnpm-lock.yaml --no-lockfile --no-frozen-lockfile pnpm install --config.confirmModulesPurge=false "$@" ;;
    bun) _install "$([ -f bun.lock ] && echo bun.lock || echo bun.lockb)" --no-save '' bun install "$@" ;;
    yarn)
      # With this file, Yarn 1 would not copy a file: dependency again.
      rm -f node_modules/.yarn-integrity
      _install yarn.lock --no-lockfile '' yarn install --non-interactive --production=false "$@"
      ;;
    yarn-berry)
      need yarn
      if is_frozen yarn.lock && [ -s yarn.lock ]; then yarn install --immutable "$@"; else yarn install --no-immutable "$@"; fi
      ;;
    *) _fail 2 "$0: package_install runs npm, pnpm, bun, yarn or yarn-berry, and not $manager" ;;
  esac
)

# Takes the lockfile, the option that writes none, the option that lets it change, and the command.
_install() {
  lockfile=$1 unlocked=$2 option=$3
  shift 3
  need "$1"
  [ "$_option" != --install ] || option=$unlocked
  if is_frozen "$lockfile"; then option=--frozen-lockfile; fi
  "$@" ${option:+"$option"}
}

_npm_install() {
  need npm
  if [ -f npm-shrinkwrap.json ]; then
    if is_frozen npm-shrinkwrap.json; then set -- ci "$@"; else set -- install "$@"; fi
    _with_shrinkwrap npm "$@"
  elif is_frozen package-lock.json && [ -f node_modules/.package-lock.json ]; then
    # npm ci would unpack every package again, so it only checks the lockfile.
    npm ci "$@" --dry-run --ignore-scripts >/dev/null && npm install --no-save "$@"
  elif is_frozen package-lock.json; then
    npm ci "$@"
  elif [ "$_option" = --install ]; then
    npm install --no-package-lock "$@"
  else
    npm install "$@"
  fi
}

# From version 12, npm reads only package-lock.json.
_with_shrinkwrap() {
  [ -e package-lock.json ] || ln -s npm-shrinkwrap.json package-lock.json || return
  _status=0
  "$@" || _status=$?
  [ "$(readlink package-lock.json)" != npm-shrinkwrap.json ] || rm package-lock.json
  return "$_status"
}

# _guarding 'PROGRAM...' COMMAND...
# Runs the command with a stand-in first on PATH for each of the programs. A stand-in calls _guarded.
_guarding() (
  stand_ins=$(mktemp -d) || exit
  trap 'rm -rf "$stand_ins"; exit 143' HUP INT TERM
  for program in $1; do
    cat >"$stand_ins/$program" <<'EOF' && chmod +x "$stand_ins/$program" || exit
#!/bin/sh
exec sh -c '
  read_library() { . "${0%/*}/_lib/step.sh"; }
  folder=$PWD && read_library && cd -P "$folder" && use javascript rewrite && _guarded "$@"
' "$SNUFF_GUARDED_REPO/bin/script" "$0" "$@"
EOF
  done
  shift
  status=0
  SNUFF_GUARDED_REPO=$REPO_ROOT PATH=$stand_ins:$PATH "$@" || status=$?
  rm -rf "$stand_ins"
  exit "$status"
)

# Takes the path of a stand-in and its arguments. Runs the real program, on copies if the call writes.
_guarded() {
  PATH=${PATH%%"${1%/*}:"*}${PATH#*"${1%/*}:"} program=${1##*/} _left_out=''
  shift
  case $PWD/ in "${REPO_ROOT%/}"/*) ;; *) exec "$program" "$@" ;; esac
  case "$program $* " in
    *' --stdin'*) exec "$program" "$@" ;;
    *' --write '* | *' -w '* | *' --fix '* | 'oxfmt '*) _rewrite '' false "$program" "$@" ;;
    *) exec "$program" "$@" ;;
  esac
}

# Takes files, one on each line, and a call of tsc. An error in any other source is left out.
_only_errors_in() {
  _wanted=$1 _status=0
  shift
  _output=$("$@" 2>&1) || _status=$?
  [ "$_status" -ne 0 ] || return 0
  printf '%s\n' "$_wanted" // "$_output" | LC_ALL=C awk '
    !found { if ($0 == "//") found = 1; else wanted[$0]; next }
    !/^ / {
      file = $0
      is_old = sub(/\([0-9]+,[0-9]+\): error TS.*/, "", file) && file !~ /\.json$/ && !(file in wanted)
      old += is_old
    }
    !is_old && NF { print; shown++ }
    END { exit (shown || !old) }'
}

_announce() {
  if [ -t 2 ] || [ -n "${SNUFF_DEBUG-}" ]; then printf '> %s\n' "$1" >&2; fi
}

# Takes the status of a linter that was run to fix files. From 126 up, it could not start or was killed.
_leave_to_lint() {
  [ "$1" -lt 126 ] || return "$1"
  echo 'format: the lint step reports what could not be fixed'
}

# Moves the lcov in the folder $1 to $SNUFF_COVERAGE. $2 leads from the app to where the tests ran.
_keep_report() {
  if [ -f "$1/lcov.info" ]; then
    sed "s|^SF:\([^/]\)|SF:$2/\1|; s|^SF:\./|SF:|" "$1/lcov.info" >>"$SNUFF_COVERAGE"
  fi
  rm -rf "$1"
}
