# shellcheck shell=sh
# Every step script starts by reading this file. After that:
#   - a command that fails ends the step
#   - the current folder is the app's, and $REPO_ROOT is the repo's
#   - "$@" holds the paths given, valid from there; flags given after -- are kept for each_file and with_flags
#   - in a test step the file $SNUFF_COVERAGE, if one is named, is gone, so each runner appends its lcov
# Names that start with _ are for the files in this folder alone.
set -eu

# use STACK...
# Reads the functions for these stacks, from the files beside this one.
use() {
  for _stack; do
    # shellcheck source=/dev/null
    . "$REPO_ROOT/bin/_lib/$_stack.sh"
  done
}

# need PROGRAM [WHAT TO INSTALL]
# Ends the step, with advice, when the program is missing.
need() {
  command -v "$1" >/dev/null || case $1 in
    */*) _fail 127 "${1##*/} is not installed. Run bin/dependencies, or npx create-snuff-bins to add it" ;;
    *) _fail 127 "$1 is not on PATH. Install ${2:-it}, then run this again" ;;
  esac
}

# leave_out FOLDER...
# Hides these folders, such as nested apps, from each_file and its kin.
leave_out() {
  for _folder; do _left_out=$_left_out$_folder$_newline; done
}

# each_file PATTERN... COMMAND... [-- PATH...]
# Runs the command on the files that git does not ignore, under the paths or in the whole app.
# A pattern either has a *, which also matches a slash, or starts with ! to leave out a file or folder.
each_file() (
  _find_files "$@"
  _run_on_found files "$@"
)

# each_changed_file PATTERN... COMMAND... [-- PATH...]
# Like each_file, but with no paths it takes only the files that are new or edited, as the coverage threshold does.
each_changed_file() (
  _find_changed_files "$@"
  _run_on_found 'changed files' "$@"
)

# changed_files [PATTERN...] [-- PATH...]
# Prints the files that each_changed_file would take, one ./path on each line.
changed_files() (
  case ${1:---} in --) set -- '*' "$@" ;; esac
  _find_changed_files "$@"
  [ -z "$_files" ] || printf '%s\n' "$_files"
)

# has_files PATTERN... [-- PATH...]
# Whether each_file would find any.
has_files() {
  _find_files "$@"
  [ -n "$_files" ]
}

# with_flags COMMAND... [-- PATH...]
# Runs the command with the step's flags, and then the paths.
with_flags() {
  _split "$@"
  eval "set -- $_command $_flags $_paths"
  "$@"
}

# is_frozen LOCKFILE
# Whether the step was called with --install, and a clone would have this lockfile.
is_frozen() {
  [ "$_option" = --install ] && [ -f "$1" ] && ! _git check-ignore -q -- "$1"
}

_fail() {
  printf '%s\n' "$2" >&2
  exit "$1"
}

# Takes a name for $_files, and then the arguments of each_file.
_run_on_found() {
  if [ -z "$_files" ]; then
    printf 'No %s match %s.\n' "$1" "$2"
    exit 0
  fi
  shift "$((_pattern_count + 1))"
  need "$1"
  _split "$@"
  eval "set -- $_command $_flags"
  use rewrite
  if _is_known_writer "$@"; then _rewrite "$_files" _check_files _on_files "$@"; else _on_files "$@"; fi || exit
}

# xargs has exit codes of its own, so each call of the tool reports its code on descriptor 3. The first one counts.
_on_files() {
  {
    # shellcheck disable=SC2016 # it is for the inner shell
    _codes=$(printf '%s\n' "$_files" | LC_ALL=C tr '\n\2' '\0\n' |
      xargs -0 sh -c '"$@" 3>&- || echo "$?" >&3' sh "$@" 3>&1 >&4 4>&-) || return
  } 4>&1
  [ -z "$_codes" ] || return "${_codes%%[!0-9]*}"
}

# A formatter may take conflict markers for text, and a script may ignore its paths, so one such file stops the step.
_refuse_conflicts() {
  [ -e "$REPO_ROOT/.git" ] || return 0
  if [ -n "$(git ls-files --unmerged 2>/dev/null)" ]; then
    _marked=$(git diff -z --name-only --relative --diff-filter=U | xargs -0 grep -lsE '^(<{7,}|>{7,}) ' -- /dev/null) || :
    [ -z "$_marked" ] || _fail 1 "$0: these files have conflict markers. Resolve and stage them, then run this again$_newline$_marked"
  fi
  # Markers outlast git reset. The runtime looks for those itself, before it starts a step.
  [ -z "${SNUFF_PARENTS-}" ] || return 0
  _marked=$(LC_ALL=C git diff-index --check --relative --diff-filter=M -G'^>{7,} ' HEAD -- 2>/dev/null) || :
  [ -n "$_marked" ] || return 0
  _marked=$(printf '%s\n' "$_marked" | LC_ALL=C sed -n 's/:[0-9]*: leftover conflict marker$//p' | awk '++markers[$0] == 3')
  [ -z "$_marked" ] || _fail 1 "$0: these files have conflict markers. Resolve them, then run this again$_newline$_marked
If a file is meant to have them, add \"PATH conflict-marker-size=32\" to .gitattributes"
}

# In a copy with no .git, an empty repository stands in, so that .gitignore still applies.
_git() (
  need git
  [ ! -e "$REPO_ROOT/.git" ] || exec git "$@"
  empty=$(mktemp -d) || exit
  status=0
  git init --quiet --bare "$empty" && git --git-dir="$empty" --work-tree="$REPO_ROOT" "$@" || status=$?
  rm -rf "$empty"
  exit "$status"
)

# sh has no arrays. So this names the arguments before the last -- in $_command, and those after it in $_paths,
# as "${1}" "${2}" and so on. Only those names are ever evaluated, never the arguments' text.
_split() {
  _command='' _paths='' _separator='' _index=0
  for _word; do
    _index=$((_index + 1))
    if [ "$_word" = -- ]; then
      _command="$_command $_separator $_paths" _separator="\"\${$_index}\"" _paths=''
    else
      _paths="$_paths \"\${$_index}\""
    fi
  done
  [ -n "$_separator" ] || _command=$_paths _paths=''
}

# Takes the arguments of each_file, and sets $_files to one ./path on each line. A newline in a name becomes \2.
_find_files() {
  _wanted='' _unwanted='' _pattern_count=0
  for _word; do
    case $_word in
      !*) _unwanted=$_unwanted${_word#!}$_newline ;;
      *\**) _wanted=$_wanted$_word$_newline ;;
      *) break ;;
    esac
    _pattern_count=$((_pattern_count + 1))
  done
  [ -n "$_wanted" ] || _fail 2 "$0: expected a pattern such as '*.sh', and found: ${1-}"
  _split "$@"
  eval "set -- $_paths"
  # A pipe hides a failure of git, so a last line marks its success.
  _files=$({
    _git --literal-pathspecs ls-files -z --cached --others --exclude-standard -x node_modules -x .venv -- "$@" &&
      printf //
  } | LC_ALL=C tr '\0\n' '\n\2')
  case $_files in
    *//) _files=$(_filter_files "$_files") || exit ;;
    *) _fail 2 "$0: git could not list the files. Run git ls-files to see why" ;;
  esac
}

_has_changed_list() {
  [ -f "${SNUFF_CHANGED-}" ] && [ "$(sed 1q "$SNUFF_CHANGED")" = "$(printf %s "$PWD" | LC_ALL=C tr '\n' '\2')" ]
}

# Like _find_files. The runtime knows what a commit or a push changes, and lists that under the app's folder.
_find_changed_files() {
  _find_files "$@"
  if _has_changed_list; then
    # This tells the runtime that the step's pass holds for these files alone.
    : >"$SNUFF_CHANGED.read" || exit
    _changed=$(LC_ALL=C sed 1d "$SNUFF_CHANGED") || exit
  elif [ -n "$_paths" ]; then
    return 0
  else
    _changed=$(_uncommitted_files) || _fail 2 "$0: git could not list the changed files. Run git status to see why"
  fi
  _files=$(printf '%s\n' "$_changed" // "$_files" |
    LC_ALL=C awk 'found { if ($0 in changed) print; next } $0 == "//" { found = 1 } { changed["./" $0] }')
}

# A copy of the index takes the untracked files, so that git can tell which of them have only moved.
_list_uncommitted() (
  work=$1 && folder=$(git rev-parse --absolute-git-dir) || exit
  base=$(git rev-parse -q --verify HEAD || git hash-object -t tree /dev/null) || exit
  # What a merge has staged is not this change's.
  for state in MERGE_HEAD CHERRY_PICK_HEAD MERGE_MSG SQUASH_MSG rebase-apply; do
    [ ! -e "$folder/$state" ] || base=''
  done
  [ ! -f "$folder/index" ] || cp -p "$folder/index" "$work/index" || exit
  export GIT_INDEX_FILE="$work/index"
  # Git refuses some things, such as a nested repo with no commit. The listing below still has the rest.
  git add --intent-to-add --ignore-errors --ignore-removal -- . ':!*node_modules/*' ':!*.venv/*' >/dev/null 2>&1 || :
  git diff -z --name-only --relative -M100% --diff-filter=AMT ${base:+"$base"} -- >"$work/list" || exit
  git ls-files -z --others --exclude-standard -x node_modules -x .venv >>"$work/list" || exit
  LC_ALL=C tr '\0\n' '\n\2' <"$work/list"
)

_uncommitted_files() (
  [ -e "$REPO_ROOT/.git" ] || exit 0
  work=$(mktemp -d) || exit
  _list_uncommitted "$work" && status=0 || status=$?
  rm -rf "$work"
  exit "$status"
)

_filter_files() {
  set -f
  IFS=$_newline
  previous='' skipped='' _escaped_newline=$(printf '\2')
  for file in $1; do
    # Git lists a file that has a conflict more than once, and the files of a folder together.
    case $file in // | "$previous" | "$skipped"/*) continue ;; esac
    previous=$file
    for folder in $_left_out; do
      case $file in "$folder"/*) skipped=$folder && continue 2 ;; esac
    done
    for pattern in $_unwanted; do
      # shellcheck disable=SC2254 # it is a pattern
      case $file in "$pattern" | "$pattern"/* | $pattern | $pattern/*) continue 2 ;; esac
    done
    for pattern in $_wanted; do
      # shellcheck disable=SC2254 # it is a pattern
      case $file in $pattern) _print_if_present "./$file" && break ;; esac
    done
  done
}

# Git also lists deleted files, and links, whose targets are checked where they live.
_print_if_present() {
  case $1 in *"$_escaped_newline"*) name=$(printf %s "$1" | tr '\2' '\n') ;; *) name=$1 ;; esac
  [ ! -f "$name" ] || [ -h "$name" ] || printf '%s\n' "$1"
}

# Prints the step's purpose, from the top of its script, and how to call it.
_help() {
  case ${0##*/} in
    dependencies) _usage='[--install]' _example=--install ;;
    build) _usage='' _example='' ;;
    *) _usage='[path]... [-- flags for the tool]' _example=$(dirname "$(dirname "$0")") ;;
  esac
  printf 'Usage: %s\n\n' "$0${_usage:+ $_usage}"
  sed -n '/^# Written by /d; /^# shellcheck /q; /^[^#]/q; s/^# //p' "$0"
  printf '\nExample: %s\n' "$0${_example:+ $_example}"
}

case ${1-} in -h | --help) _help && exit 0 ;; esac

_newline='
'
_flags='' _left_out='' _option=${1-}

cd -P .
_caller=$PWD
CDPATH='' cd -P -- "$(dirname -- "$0")"
case $PWD in
  */bin/_root | */bin/_snuff) cd ../.. ;;
  *) cd .. ;;
esac

REPO_ROOT=$PWD
until [ -f "$REPO_ROOT/bin/_lib/step.sh" ] || [ -z "$REPO_ROOT" ]; do REPO_ROOT=${REPO_ROOT%/*}; done
REPO_ROOT=${REPO_ROOT:-/}
[ "$PWD" != "$REPO_ROOT" ] || leave_out bin/_lib bin/_runtime

if [ "${0##*/}" = test ] && [ -n "${SNUFF_COVERAGE-}" ]; then
  case $SNUFF_COVERAGE in /*) ;; *) SNUFF_COVERAGE=$_caller/$SNUFF_COVERAGE ;; esac
  rm -f "$SNUFF_COVERAGE"
fi

case ${0##*/} in format | lint) _refuse_conflicts ;; esac
[ "${0##*/}" != lint ] || use findings

if [ "${0##*/}" != dependencies ]; then
  _index=''
  for _word; do
    shift
    if [ -n "$_index" ]; then
      _index=$((_index + 1))
      eval "_flag$_index=\$_word"
      _flags="$_flags \"\$_flag$_index\""
    elif [ "$_word" = -- ]; then
      _index=0
    else
      case $_word in /*) _path=$_word ;; *) _path=${_caller%/}/${_word#./} ;; esac
      case $_path in "$PWD") _path=. ;; "${PWD%/}"/*) _path=./${_path#"${PWD%/}"/} ;; esac
      [ -e "$_path" ] || case $_word in
        -*) _fail 2 "$0: no such file or folder: $_word. Flags for the tool go after --" ;;
        *) _fail 2 "$0: no such file or folder: $_word" ;;
      esac
      set -- "$@" "$_path"
    fi
  done
fi
_path_count=$#
