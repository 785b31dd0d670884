# shellcheck shell=sh disable=SC2154,SC2030,SC2031 # step.sh and _rewrite set the variables.
# Written by create-snuff-bins (9e67768d). Your edits are kept.
# A formatter reads a file, works, and then writes, which would undo a save that came in between. So it works on copies.

# Takes a command of each_file. Sets $_check_flags to those with which it only reports, where there are any.
_is_known_writer() {
  case " $* " in
    *' --check '* | *' --diff '*) return 1 ;;
    *[/\ ]'gofmt -w '*) _check_flags=-l ;;
    *[/\ ]'ruff format '* | *[/\ ]'black '* | *[/\ ]'isort '* | *[/\ ]'rustfmt '*) _check_flags=--check ;;
    *[/\ ]'ruff check '*'--fix-only '*) _check_flags=--diff ;;
    *[/\ ]'rubocop -'[aA]\ *) _check_flags='--fail-level info' ;;
    *[/\ ]'standardrb --fix '*) _check_flags='--no-fix --fail-level info' ;;
    *' --in-place '* | *[/\ ]'swiftformat '*) _check_flags='' ;;
    *) return 1 ;;
  esac
}

_check_files() {
  [ -n "$_check_flags" ] || return 1
  for word; do
    shift
    case $word in -w | -a | -A | --fix) ;; *) set -- "$@" "$word" ;; esac
  done
  # shellcheck disable=SC2086 # they are words
  listed=$(_on_files "$@" $_check_flags) || return
  # gofmt passes whatever it lists.
  if [ "$_check_flags" = -l ]; then [ -z "$listed" ]; else printf '%s\n' "$listed"; fi
}

# _rewrite FILES CHECK WRITE [ARGUMENT...]
# FILES has one ./path on each line, or none for the whole app. CHECK and WRITE are commands that get the arguments.
# Unless CHECK passes, WRITE runs on copies. A file takes its copy's text only if it still holds what was copied.
_rewrite() (
  files=$1 check=$2 write=$3
  shift 3
  if report=$("$check" "$@" 2>&1); then
    [ -z "$report" ] || printf '%s\n' "$report"
    exit 0
  fi
  work=$(mktemp -d) && work=$(cd -P "$work" && pwd) || exit
  trap 'rm -rf "$work"; exit 143' HUP INT TERM
  status=0
  _write_copies "$@" || status=$?
  rm -rf "$work"
  exit "$status"
)

_write_copies() (
  for turn in 1 2 3; do
    status=0
    _copy_app || { status=1 && break; }
    (cd "$work/new$PWD" && "$write" "$@") >"$work/output" 2>&1 || status=$?
    # A tool that was killed, or that ran out of room, may have left half a file.
    if [ "$status" -ge 124 ] || ! printf '%65536s' '' >"$work/room"; then status=1 && break; fi
    saved=$(_copy_back) || exit
    [ -n "$saved" ] || break
    [ "$turn" -lt 3 ] || _fail 2 "$0: these files keep changing, so they are left as they are. Run this again$_newline$saved"
  done
  # After a failure the copies may be at fault, so the files themselves decide. They have the fixes already.
  if [ "$status" -eq 0 ]; then LC_ALL=C sed "s|$work/new||g" "$work/output"; else "$write" "$@"; fi
)

# $work/old holds the files as they were read. $work/new holds them too, among links to all that is around them,
# so that a tool finds its settings, plugins and ignore files where they always are.
_copy_app() (
  rm -rf "$work/old" "$work/new" && mkdir -p "$work/old$PWD" || exit
  walked=/dev/null _files=$files
  if [ -z "$files" ]; then
    walked=$PWD
    _find_files '*' '!*.png' '!*.jpg' '!*.jpeg' '!*.gif' '!*.webp' '!*.mp4' '!*.pdf' '!*.zip'
  fi
  # A path that leads out of the app has no place among the copies.
  _files=$(printf '%s\n' "$_files" | grep -v '/\.\./') || exit
  # shellcheck disable=SC2016 # it is for the inner shell
  _on_files sh -c 'tar cf - "$@" | tar xf - -C "$0"' "$work/old$PWD" 2>/dev/null || exit
  cp -R "$work/old" "$work/new" && : >"$work/mark" || exit
  # A file that is newer than the mark afterwards has been written.
  find "$work/new" "$work/mark" -type f -exec touch -t 200001010000 {} + || exit
  cd "$work/old" && find . -type d | while IFS= read -r folder; do _link_rest "${folder#.}" || exit; done
)

_link_rest() {
  from=$1 to=$work/new$1
  set --
  for entry in "$from"/* "$from"/.[!.]*; do
    case $entry in
      "${REPO_ROOT%/}"/*) ;;
      # Above the repo, only settings such as .editorconfig matter.
      "$from"/.*) [ -f "$entry" ] || continue ;;
      *) continue ;;
    esac
    [ -e "$entry" ] || continue
    [ ! -e "$work/new$entry" ] || continue
    case $entry in
      */node_modules | */.git) ;;
      # Node follows a link, so settings that are code would take the real folder for their own.
      "$from"/*.config.*[jt]s | "$from"/.*rc.*js) cp -R -L "$entry" "$to" && continue ;;
      # To a tool that walks the app, an ignore rule such as dist/ does not match a link.
      "$walked"/*)
        if [ -d "$entry" ] && [ ! -h "$entry" ] && mkdir "$work/new$entry"; then
          (walked=/dev/null && _link_rest "$entry") && continue
        fi
        ;;
    esac
    set -- "$@" "$entry"
  done
  [ "$#" -eq 0 ] || ln -s "$@" "$to"
}

# Prints the files that were saved meanwhile. Writing into a file, as the tool would, keeps its mode and hard links.
_copy_back() (
  # shellcheck disable=SC2016 # it is for the inner shell
  cd "$work/new" && find . -type f -newer "$work/mark" -exec sh -c '
    for copy; do
      old=$0/$copy file=${copy#.}
      [ -f "$old" ] && ! cmp -s "$old" "$copy" || continue
      if cmp -s "$old" "$file"; then cat "$copy" >"$file" || exit; else printf "%s\n" "$file"; fi
    done' "$work/old" {} +
)
