# shellcheck shell=sh disable=SC2154 # step.sh sets the variables
# Written by create-snuff-bins (25cbdd35). Your edits are kept.
# For JavaScript and TypeScript apps.

# package_script format|lint|test|typecheck [build] [OPTION...] [PATH...]
# Runs that script of package.json as it is now, or with none the tool that the app is set up for. It also puts
# node_modules/.bin on PATH. Set SNUFF_DEBUG=1 to see the commands when the output is not a terminal.
#   --typescript        the app is TypeScript
#   --manager=NAME      npm (the default), pnpm, bun, yarn, yarn-berry or yarn-pnp
#   --workspace=FOLDER  the root of its workspace
#   --gradual           with no script, Biome formats only the paths given
package_script() {
  need node 'Node 20 or newer'
  _worktrees=''
  [ "$PWD" != "$REPO_ROOT" ] || [ ! -e .git ] || _worktrees=$(git worktree list --porcelain 2>/dev/null) || :
  eval "set -- \"\$@\" -- $_flags"
  # Node only works out the commands. It reads its program from stdin, where no package.json can make it an ES module.
  _commands=$(
    { _git ls-files -z --cached --others --exclude-standard -x node_modules -x .venv && printf //; } 2>/dev/null |
      NODE_OPTIONS='' node - "$REPO_ROOT" "$_left_out" "$_worktrees" "${SNUFF_COVERAGE-}" "$@" \
        3<&0 <"$REPO_ROOT/bin/_lib/package-script"
  ) || return
  eval "$_commands"
}

# with_shrinkwrap COMMAND...
# Runs npm with npm-shrinkwrap.json as its lockfile. From version 12 it reads only package-lock.json.
with_shrinkwrap() {
  [ -e package-lock.json ] || ln -s npm-shrinkwrap.json package-lock.json || return
  _status=0
  "$@" || _status=$?
  [ "$(readlink package-lock.json)" != npm-shrinkwrap.json ] || rm package-lock.json
  return "$_status"
}

_announce() {
  if [ -t 2 ] || [ -n "${SNUFF_DEBUG-}" ]; then printf '> %s\n' "$1" >&2; fi
}

# Moves the lcov in the folder $1 to $SNUFF_COVERAGE. $2 leads from the app to where the tests ran.
_keep_report() {
  if [ -f "$1/lcov.info" ]; then
    sed "s|^SF:\([^/]\)|SF:$2/\1|; s|^SF:\./|SF:|" "$1/lcov.info" >>"$SNUFF_COVERAGE"
  fi
  rm -rf "$1"
}
