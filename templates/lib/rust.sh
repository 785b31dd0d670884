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
  if [ -n "${SNUFF_READS-}" ]; then
    eval "_cargo_without_pass \"\$packages\" $_command $_flags"
    # A test may run a step of its own.
    unset SNUFF_READS SNUFF_PASSED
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

# Takes the members that were asked for, if not all, and a cargo test command. Sets $packages to those with no pass,
# where testing only those builds them as the whole command does, and tells the runtime what they read.
_cargo_without_pass() {
  asked=$1
  shift
  use packages
  if ! grep -q '^\[workspace' Cargo.toml || ! _cargo_read_options "$@" || _has_links_to rs ||
    ! whole=$(_cargo_tree "$scope"); then
    _note_reads_everything
    return
  fi
  # Each line has a member's folder and its name.
  members=$(printf '%s\n' "$whole" | awk -F '\t' '$1 == "member" { print $2 FS $3 }' | sort)
  printf '%s\n' "$members" | awk -F '\t' '{ print "found" FS $1 }' >>"$SNUFF_READS"
  due=$(printf '%s\n' "$members" | asked=$asked awk -F '\t' '
    BEGIN { while ((getline part <ENVIRON["SNUFF_PASSED"]) > 0) passed[part] = 1; asked = ENVIRON["asked"] }
    !($1 in passed) && (asked == "" || index(asked "\n", "=" $2 "\n"))
  ')
  _exit_if_none_due "$due"
  starters=$(_cargo_reads) || exit
  # Cargo builds only the programs of the members that it tests, and a test may start any of them.
  [ -z "$starters" ] || due=$({ printf '%s\n' "$due" && _members_with _has_programs "$members"; } | sort -u)
  packages=$(printf '%s\n' "$due" | awk -F '\t' '{ print "--package=" $2 }')
  _is_sound_subset || due=$members packages=''
  # The step's other command may leave out a member that only comes along here, so this run proves nothing new of it.
  printf '%s\n' "$due" | awk -F '\t' '
    BEGIN { while ((getline part <ENVIRON["SNUFF_PASSED"]) > 0) passed[part] = 1 }
    $1 in passed { print "ran" FS $1 "\nall" FS $1 }
  ' >>"$SNUFF_READS"
}

# Sets $scope and $resolves to the options that choose members and features. Fails on one that a subset cannot take.
_cargo_read_options() {
  scope='' resolves='' toolchain='' needs_library='' previous=''
  for word; do
    case $previous in --features | -F | --target) word=$previous=$word ;; esac
    if _selects_members "$word" "$previous"; then scope="$scope $word"; fi
    case $word in
      --) break ;;
      +*) toolchain=$word ;;
      --features=*' '* | -F=*' '*) resolves="$resolves $(printf %s "$word" | tr ' ' ,)" ;;
      --features=* | -F?* | --target=* | --*-features | --locked | --frozen | --offline) resolves="$resolves $word" ;;
      --lib | --doc) needs_library=yes ;;
      -p* | -Z* | --all | --package* | --exclude=* | --manifest-path* | --config*) return 1 ;;
      --test | --test=* | --bin | --bin=* | --example | --example=* | --bench | --bench=*) return 1 ;;
    esac
    previous=$word
  done
}

# Prints the lines of cargo-tree.awk, for the members that the options in $1 choose.
_cargo_tree() (
  set -f
  # shellcheck disable=SC2086 # each option is one word
  tree=$(cargo $toolchain tree --color never --charset ascii --format '{p}|{f}' $resolves $1 2>/dev/null) || exit
  printf '%s\n' "$tree" | _library_awk cargo-tree
)

# Notes that the members in $due run and what they read, and prints those whose tests may start a program.
_cargo_reads() (
  cd "$REPO_ROOT" || exit
  needs=$(printf '%s\n' "$due" | sed "s/^/due$_tab/" && printf '%s\n' "$whole" | grep '^needs')
  signs='process|Command|CARGO_|current_|file!|\.(parent|ancestors|pop)\(|rs["'\'']|_dir|WalkDir|glob|["/]\.\.["/]|WORKSPACE|_root'
  signs="$signs|cmd|snapbox|escargot|duct::|xshell|rexpect|cargo_metadata"
  # A pipe hides a failure of git, so a last line marks its success.
  found=$({ _git grep -z --untracked --no-color --no-line-number --no-column -aE "$signs" -- '*.rs' '*Cargo.toml' ||
    [ "$?" -eq 1 ] && echo //; } | LC_ALL=C tr '\0' '\t')
  case $found in *//) ;; *) _fail 2 "$0: git could not search the Rust files. Run git status to see why" ;; esac
  printf '%s\n' "$needs" "$found" | _library_awk cargo-reads
)

# Prints the lines of $2 for whose folder the function $1 succeeds.
_members_with() {
  printf '%s\n' "$2" | while IFS= read -r member; do
    if "$1" "$REPO_ROOT/${member%"$_tab"*}"; then printf '%s\n' "$member"; fi
  done
}

_has_programs() {
  [ -e "$1/src/main.rs" ] || [ -e "$1/src/bin" ] || [ -e "$1/examples" ] ||
    grep -qE '^\[\[(bin|example)|crate.type' "$1/Cargo.toml"
}

_has_library() {
  [ -e "$1/src/lib.rs" ]
}

# Cargo unifies features over the members that it is given, so fewer of them may be built differently.
_is_sound_subset() {
  [ "$due" != "$members" ] || return 1
  [ -z "$needs_library" ] || [ -n "$(_members_with _has_library "$due")" ] || return 1
  subset=$(_cargo_tree "$packages") || return 1
  printf '%s\n' "$whole" // "$subset" | awk '$0 == "//" { second = 1 } !second { known[$0] } /^edge/ && !($0 in known) { exit 1 }'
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
