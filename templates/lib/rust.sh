# shellcheck shell=sh disable=SC2154 # step.sh sets the variables that start with _.
# What "use rust" gives a step.

# In a target folder that two worktrees share, Cargo takes one's build for the other's.
export CARGO_TARGET_DIR="$PWD/target" CARGO_BUILD_BUILD_DIR='{workspace-root}/target'

# each_crate cargo [+TOOLCHAIN] VERB [OPTION...] [-- PATH...]
# With no paths, runs the command as it is. In a workspace, paths narrow it to the members that hold them and,
# unless the verb is fmt, the members that depend on those.
each_crate() (
  need cargo
  _split "$@"
  packages=''
  if [ -n "$_paths" ]; then
    if ! eval "_any_rust $_paths"; then
      echo 'No Rust files.'
      exit 0
    fi
    if grep -q '^\[workspace' Cargo.toml; then packages=$(_affected_members "$@") || exit; fi
  fi

  # The packages take the place of --workspace. They and the step's flags go before the command's own --.
  eval "set -- $_command"
  additions="\$packages $_flags" previous=''
  for word; do
    shift
    if [ "$word" = -- ]; then
      eval "set -- \"\$@\" $additions"
      additions=''
    fi
    if [ -z "$packages" ] || ! _selects_members "$word" "$previous"; then set -- "$@" "$word"; fi
    previous=$word
  done
  eval "set -- \"\$@\" $additions"
  case " $* " in
    *' --check '*) "$@" ;;
    *' fmt '*) use rewrite && _find_files '*.rs' '*Cargo.toml' && _rewrite "$_files" _check_format command "$@" ;;
    *) "$@" ;;
  esac
)

# has_rust_tests
# Whether any source has a test, or an example in its documentation.
has_rust_tests() (
  set -f -- '*.rs' '*Cargo.toml'
  IFS=$_newline
  for folder in $_left_out; do set -- "$@" ":(exclude,literal)$folder"; done
  _git grep --untracked -qE '#\[.*test|`{3}|^harness' -- "$@"
)

# cargo_fetch
# Locks what the manifests ask for, upgrades nothing, and downloads. Under --install a stale lockfile is an error.
cargo_fetch() {
  need cargo
  if is_frozen Cargo.lock; then
    cargo fetch --locked || _fail 1 'If a Cargo.toml has changed, run bin/dependencies'
  else
    cargo fetch
  fi
}

_check_format() {
  for word; do
    shift
    set -- "$@" "$word"
    [ "$word" != fmt ] || set -- "$@" --check
  done
  "$@"
}

_is_rust() {
  [ -d "$1" ] || [ "${1%.rs}" != "$1" ]
}

_any_rust() {
  for path; do
    if _is_rust "$path"; then return 0; fi
  done
  return 1
}

# Takes a word of a command, and the one before it.
_selects_members() {
  [ "$1" = --workspace ] || [ "$1" = --exclude ] || [ "$2" = --exclude ]
}

# Takes the arguments of each_crate, and prints a --package option for each member.
_affected_members() {
  scope='' previous='' formats=''
  for word; do
    if _selects_members "$word" "$previous"; then scope="$scope $word"; fi
    [ "$word" != fmt ] || formats=yes scope=--workspace
    previous=$word
  done
  # Each line reads: name version (folder).
  set -f
  # shellcheck disable=SC2086 # names hold no spaces
  members=$(cargo tree --depth 0 --prefix none $scope) || return
  holders=$(eval "_members_holding $_paths" | sort -u)
  if [ -n "$formats" ]; then
    _member_options "$holders" '--package=\1'
    return
  fi
  # shellcheck disable=SC2046 # names and versions hold no spaces
  users=$(cargo tree --workspace --all-features --target all --prefix none $(_member_options "$holders" '--invert=\1@\2')) ||
    users=$members
  printf '%s\n' "$members" | while IFS= read -r member; do
    case $users in *"${member:-none}"*) _member_options "$member" '--package=\1@\2' ;; esac
  done
}

# A path that no member holds may matter to all.
_members_holding() {
  for path; do
    _is_rust "$path" || continue
    if [ -d "$path" ]; then folder=$path; else folder=${path%/*}/; fi
    folder=$(cd "$folder" && pwd -P)
    [ ! -d "$path" ] || printf '%s\n' "$members" | grep -F "($folder/" || true
    until [ -f "$folder/Cargo.toml" ] || [ -z "$folder" ]; do folder=${folder%/*}; done
    printf '%s\n' "$members" | grep -F "($folder)" || printf '%s\n' "$members"
  done
}

# Rewrites each line of $1 as $2, in which \1 is the name and \2 the version.
_member_options() {
  printf '%s\n' "$1" | sed -n "s/^\([^ ]*\) v\([^ ]*\).*/$2/p"
}
