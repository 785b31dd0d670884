# shellcheck shell=sh disable=SC2154 # step.sh sets the variables that start with _.
# What "use findings" gives a step.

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
