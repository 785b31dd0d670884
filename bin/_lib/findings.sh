# shellcheck shell=sh disable=SC2154 # step.sh sets the variables that start with _.
# Written by create-snuff-bins (581f39ab). Your edits are kept.
# How a linter that the repo does not run is kept from failing old code. step.sh reads this file for lint steps.

# in_changed_files PATTERN... COMMAND... [-- PATH...]
# For a linter that reads whole packages, and starts each finding with its file and line. Runs it when a file that
# matches has changed, and fails only on the findings in those files.
in_changed_files() (
  _find_changed_files "$@"
  if [ -z "$_files" ]; then
    printf 'No changed files match %s.\n' "$1"
    exit 0
  fi
  shift "$_pattern_count"
  _split "$@"
  status=0
  report=$(eval "$_command --" 2>&1) || status=$?
  printf '%s\n' "$_files" // "$report" | root=$PWD/ LC_ALL=C awk -v status="$status" '
    !in_report { if ($0 == "//") in_report = 1; else changed[substr($0, 3)] = 1; next }
    { gsub(/\033\[[0-9;]*m/, ""); report = report $0 "\n" }
    match($0, /[:\t][0-9]+[:\t]/) {
      file = substr($0, 1, RSTART - 1)
      sub(/^(vet: )?(\.\/)?/, "", file)
      if (index(file, ENVIRON["root"]) == 1) file = substr(file, length(ENVIRON["root"]) + 1)
      if (file in changed) { print; failed = 1 } else if (!/: error/ && (getline line < file) >= 0) { old = 1; close(file) }
    }
    # A linter that failed with nothing to show for it has not done its work.
    END { if (failed) exit 1; if (status != 0 && !old) { printf "%s", report; exit status } }
  '
)

# new_findings COMMAND...
# Runs a linter that starts each finding with its file and line, and passes over the findings on lines that have not
# changed. A syntax error or an undefined name counts anywhere, and so does all in the paths that a person names.
new_findings() (
  base=HEAD
  if _has_changed_list; then base=${SNUFF_CHANGED_SINCE:-none}; elif [ "$_path_count" -gt 0 ]; then base=none; fi
  status=0
  report=$("$@" 2>&1) || status=$?
  if [ "$status" -eq 0 ] || [ "$base" = none ]; then
    [ -z "$report" ] || printf '%s\n' "$report"
    exit "$status"
  fi
  report=$(printf '%s\n' "$report" | LC_ALL=C sed 's/^::[a-z]* title=\([^,]*\),file=\([^,]*\),line=\([0-9]*\),.*::/\2:\3: \1 /')
  {
    printf '%s\n' "$report" | LC_ALL=C sed -n 's/[:	][0-9][0-9]*[:	].*//p' | LC_ALL=C sort -u | _old_files "$base"
    printf '%s\n' // "$report"
  } | LC_ALL=C awk -v status="$status" '
    !in_report && /^\+/ { split(substr($0, 2), hunk, ","); for (n = hunk[2] == "" ? 1 : hunk[2]; n > 0; n--) added[file, hunk[1] + n - 1]; next }
    !in_report { if ($0 == "//") in_report = 1; else is_old[file = substr($0, 2)]; next }
    { report = report $0 "\n" }
    match($0, /[:\t][0-9]+[:\t]/) {
      file = substr($0, 1, RSTART - 1)
      is_fatal = /F821|SyntaxError|invalid-syntax|E999|Lint\/Syntax|: parse |noUndeclared/
      if (file in is_old && !((file, substr($0, RSTART + 1, RLENGTH - 2)) in added) && !is_fatal) old = 1
      else { print; failed = 1 }
    }
    END { if (failed) exit 1; if (!old) { printf "%s", report; exit status } }
  '
)

# For each file on stdin that the commit has: a line with =FILE, and one with +FIRST,COUNT for each run of changed lines.
_old_files() {
  while IFS= read -r file; do
    path=./${file#"$PWD"/}
    before=$path
    git cat-file -e "$1:$path" 2>/dev/null || before=./$(_name_before "$1" "$path")
    [ "$before" != ./ ] || continue
    hunks=$(git diff --no-ext-diff --no-textconv --no-color --text -w -U0 --inter-hunk-context=0 "$1:$before" -- "$path") || continue
    printf '=%s\n' "$file"
    printf '%s\n' "$hunks" | LC_ALL=C sed -n 's/^@@ [^+]*\(+[0-9,]*\) .*/\1/p'
  done
}

# The path that a renamed file had in the commit, if any.
_name_before() {
  git -c core.quotePath=false diff -M --name-status --diff-filter=R --relative "$1" -- 2>/dev/null |
    now=${2#./} LC_ALL=C awk -F '\t' '$3 == ENVIRON["now"] || "./" $3 == ENVIRON["now"] { print $2 }'
}
