# shellcheck shell=sh disable=SC2154 # step.sh sets the variables that start with _.
# What go.sh and rust.sh share, so that each package keeps a pass of its own.
# The runtime lists the packages that have one in $SNUFF_PASSED, and learns from $SNUFF_READS what the others read.

_tab=$(printf '\t')

_note_reads_everything() {
  printf 'all\t\n' >>"$SNUFF_READS"
}

_exit_if_none_due() {
  [ -n "$1" ] || { echo 'Every package has passed.' && exit 0; }
}

# Runs the awk program of this name, which is beside this file.
_library_awk() {
  root=$REPO_ROOT LC_ALL=C awk -f "$REPO_ROOT/bin/_lib/$1.awk"
}

# Whether a link leads to a source with the extension $1, or to a folder of them. Any package may read through it.
_has_links_to() (
  cd "$REPO_ROOT" || exit 0
  set -f
  IFS=$_newline
  tracked=$(_git ls-files -z --stage | LC_ALL=C tr '\0' '\n' | LC_ALL=C sed -n "s/^120000 [^$_tab]*$_tab//p")
  for path in $tracked $(_git ls-files -z --others --modified --exclude-standard | LC_ALL=C tr '\0' '\n'); do
    [ -h "$path" ] || continue
    case $path$(readlink "./$path") in *".$1"*) exit 0 ;; esac
    [ ! -d "$path" ] || [ -z "$(find "./$path/" -name "*.$1" | sed 1q)" ] || exit 0
  done
  exit 1
)
