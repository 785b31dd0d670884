/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/generator/whole-projects.test.js > TAP > an npm workspace, with no new tools > files 1`] = `
==> .gitattributes
# Added by create-snuff-bins
**/bin/ci text=auto eol=lf
**/bin/changed text=auto eol=lf
**/bin/format text=auto eol=lf
**/bin/lint text=auto eol=lf
**/bin/build text=auto eol=lf
**/bin/test text=auto eol=lf
**/bin/dependencies text=auto eol=lf
**/bin/_* text=auto eol=lf
**/bin/snuff text=auto eol=lf
/bin/_lib/* text=auto eol=lf
/bin/_runtime/* text=auto eol=lf linguist-generated -diff
/bin/_lib/package-script linguist-generated -diff
/bin/_runtime/launch -linguist-generated diff

==> apps/blog/bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script typecheck build --workspace=../.. # From package.json; with neither, node --check.

==> apps/blog/bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../../bin/_dispatch" --app apps/blog changed "$@"

==> apps/blog/bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../../bin/_dispatch" --app apps/blog ci "$@"

==> apps/blog/bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
need npm
cd ../.. || exit # One install serves the whole workspace.
if is_frozen package-lock.json; then
  npm ci --include=dev --no-audit --no-fund --prefer-offline
elif [ "\${1-}" = --install ]; then
  npm install --include=dev --no-audit --no-fund --no-package-lock
else
  npm install --include=dev --no-audit --no-fund
fi
cd "$OLDPWD" || exit

==> apps/blog/bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script format --workspace=../.. "$@" # From package.json; with none, the formatter that is set up.

==> apps/blog/bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script lint --workspace=../.. "$@" # From package.json; with none, the linter that is set up.

==> apps/blog/bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script test --workspace=../.. "$@" # From package.json; with none, the runner that is set up.

==> apps/checkout/bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script typecheck build --workspace=../.. # From package.json; with neither, node --check.

==> apps/checkout/bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../../bin/_dispatch" --app apps/checkout changed "$@"

==> apps/checkout/bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../../bin/_dispatch" --app apps/checkout ci "$@"

==> apps/checkout/bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
need npm
cd ../.. || exit # One install serves the whole workspace.
if is_frozen package-lock.json; then
  npm ci --include=dev --no-audit --no-fund --prefer-offline
elif [ "\${1-}" = --install ]; then
  npm install --include=dev --no-audit --no-fund --no-package-lock
else
  npm install --include=dev --no-audit --no-fund
fi
cd "$OLDPWD" || exit

==> apps/checkout/bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script format --workspace=../.. "$@" # From package.json; with none, the formatter that is set up.

==> apps/checkout/bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script lint --workspace=../.. "$@" # From package.json; with none, the linter that is set up.

==> apps/checkout/bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script test --workspace=../.. "$@" # From package.json; with none, the runner that is set up.

==> bin/_dispatch*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Pick the apps and run one phase: bin/_dispatch ci --help
bin=\${0%_dispatch}.
set -- dispatch "$@"
# shellcheck source=/dev/null
. "$bin/_runtime/launch"

==> bin/_lib/javascript.sh
# shellcheck shell=sh disable=SC2154 # step.sh sets the variables
# Written by create-snuff-bins. Your edits are kept.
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
  eval "set -- \\"\\$@\\" -- $_flags"
  # Node only works out the commands. It reads its program from stdin, where no package.json can make it an ES module.
  _commands=$(
    { _git ls-files -z --cached --others --exclude-standard -x node_modules -x .venv && printf //; } 2>/dev/null |
      NODE_OPTIONS='' node - "$REPO_ROOT" "$_left_out" "$_worktrees" "\${SNUFF_COVERAGE-}" "$@" \\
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
  if [ -t 2 ] || [ -n "\${SNUFF_DEBUG-}" ]; then printf '> %s\\n' "$1" >&2; fi
}

# Moves the lcov in the folder $1 to $SNUFF_COVERAGE. $2 leads from the app to where the tests ran.
_keep_report() {
  if [ -f "$1/lcov.info" ]; then
    sed "s|^SF:\\([^/]\\)|SF:$2/\\1|; s|^SF:\\./|SF:|" "$1/lcov.info" >>"$SNUFF_COVERAGE"
  fi
  rm -rf "$1"
}

==> bin/_lib/step.sh
# shellcheck shell=sh
# Written by create-snuff-bins. Your edits are kept.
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
    */*) _fail 127 "\${1##*/} is not installed. Run bin/dependencies, or create-snuff-bins to add it" ;;
    *) _fail 127 "$1 is not on PATH. Install \${2:-it}, then run this again" ;;
  esac
}

# leave_out FOLDER...
# Hides these folders, such as nested apps, from each_file and has_files.
leave_out() {
  for _folder; do _left_out=$_left_out$_folder$_newline; done
}

# each_file PATTERN... COMMAND... [-- PATH...]
# Runs the command on the files that git does not ignore, under the paths or in the whole app.
# A pattern either has a *, which also matches a slash, or starts with ! to leave out a file or folder.
each_file() (
  _find_files "$@"
  if [ -z "$_files" ]; then
    printf 'No files match %s.\\n' "$1"
    exit 0
  fi
  shift "$_pattern_count"
  need "$1"
  _split "$@"
  eval "set -- $_command $_flags"
  printf '%s\\n' "$_files" | LC_ALL=C tr '\\n\\2' '\\0\\n' | xargs -0 "$@" || exit 1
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
  printf '%s\\n' "$2" >&2
  exit "$1"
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
# as "\${1}" "\${2}" and so on. Only those names are ever evaluated, never the arguments' text.
_split() {
  _command='' _paths='' _separator='' _index=0
  for _word; do
    _index=$((_index + 1))
    if [ "$_word" = -- ]; then
      _command="$_command $_separator $_paths" _separator="\\"\\\${$_index}\\"" _paths=''
    else
      _paths="$_paths \\"\\\${$_index}\\""
    fi
  done
  [ -n "$_separator" ] || _command=$_paths _paths=''
}

# Takes the arguments of each_file, and sets $_files to one ./path on each line. A newline in a name becomes \\2.
_find_files() {
  _wanted='' _unwanted='' _pattern_count=0
  for _word; do
    case $_word in
      !*) _unwanted=$_unwanted\${_word#!}$_newline ;;
      *\\**) _wanted=$_wanted$_word$_newline ;;
      *) break ;;
    esac
    _pattern_count=$((_pattern_count + 1))
  done
  [ -n "$_wanted" ] || _fail 2 "$0: expected a pattern such as '*.sh', and found: \${1-}"
  _split "$@"
  eval "set -- $_paths"
  # A pipe hides a failure of git, so a last line marks its success.
  _files=$({
    _git --literal-pathspecs ls-files -z --cached --others --exclude-standard -x node_modules -x .venv -- "$@" &&
      printf //
  } | LC_ALL=C tr '\\0\\n' '\\n\\2')
  case $_files in
    *//) _files=$(_filter_files "$_files") ;;
    *) _fail 2 "$0: git could not list the files" ;;
  esac
}

_filter_files() {
  set -f
  IFS=$_newline
  previous='' skipped='' _escaped_newline=$(printf '\\2')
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
  case $1 in *"$_escaped_newline"*) name=$(printf %s "$1" | tr '\\2' '\\n') ;; *) name=$1 ;; esac
  [ ! -f "$name" ] || [ -h "$name" ] || printf '%s\\n' "$1"
}

_newline='
'
_flags='' _left_out='' _option=\${1-}

cd -P .
_caller=$PWD
CDPATH='' cd -P -- "$(dirname -- "$0")"
case $PWD in
  */bin/_root | */bin/_snuff) cd ../.. ;;
  *) cd .. ;;
esac

REPO_ROOT=$PWD
until [ -f "$REPO_ROOT/bin/_lib/step.sh" ] || [ -z "$REPO_ROOT" ]; do REPO_ROOT=\${REPO_ROOT%/*}; done
REPO_ROOT=\${REPO_ROOT:-/}
[ "$PWD" != "$REPO_ROOT" ] || leave_out bin/_lib bin/_runtime

if [ "\${0##*/}" = test ] && [ -n "\${SNUFF_COVERAGE-}" ]; then
  case $SNUFF_COVERAGE in /*) ;; *) SNUFF_COVERAGE=$_caller/$SNUFF_COVERAGE ;; esac
  rm -f "$SNUFF_COVERAGE"
fi

if [ "\${0##*/}" != dependencies ]; then
  _index=''
  for _word; do
    shift
    if [ -n "$_index" ]; then
      _index=$((_index + 1))
      eval "_flag$_index=\\$_word"
      _flags="$_flags \\"\\$_flag$_index\\""
    elif [ "$_word" = -- ]; then
      _index=0
    else
      case $_word in /*) _path=$_word ;; *) _path=\${_caller%/}/\${_word#./} ;; esac
      case $_path in "$PWD") _path=. ;; "\${PWD%/}"/*) _path=./\${_path#"\${PWD%/}"/} ;; esac
      [ -e "$_path" ] || case $_word in
        -*) _fail 2 "$0: no such file or folder: $_word. Flags for the tool go after --" ;;
        *) _fail 2 "$0: no such file or folder: $_word" ;;
      esac
      set -- "$@" "$_path"
    fi
  done
fi

==> bin/_root-changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# The repo check for bin/changed.
exec "$(dirname -- "$0")/_root-tests"

==> bin/_root-tests*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# The repo check: run tests/run and every executable in checks/.
set -eu
CDPATH='' cd -- "$(dirname -- "$0")/.."

status=0
for check in tests/run checks/*; do
  if [ -f "$check" ] && [ -x "$check" ]; then
    "./$check" || {
      printf '%s failed\\n' "$check"
      status=1
    }
  fi
done
exit "$status"

==> bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Build the selected apps.
exec "\${0%build}./_dispatch" build "$@"

==> bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test the files changed since the last commit.
exec "\${0%changed}./_dispatch" changed "$@"

==> bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test the apps that changed. Run it before each commit.
exec "\${0%ci}./_dispatch" ci "$@"

==> bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh every app's lockfile, and install it.
exec "\${0%dependencies}./_dispatch" dependencies "$@"

==> bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format the selected apps.
exec "\${0%format}./_dispatch" format "$@"

==> bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint the selected apps.
exec "\${0%lint}./_dispatch" lint "$@"

==> bin/snuff*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run the gates in snuff.yaml, and look into past runs: bin/snuff --help
bin=\${0%snuff}.
# shellcheck source=/dev/null
. "$bin/_runtime/launch"

==> bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Test the selected apps.
exec "\${0%test}./_dispatch" test "$@"

==> packages/money/bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script typecheck build --workspace=../.. # From package.json; with neither, node --check.

==> packages/money/bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../../bin/_dispatch" --app packages/money changed "$@"

==> packages/money/bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../../bin/_dispatch" --app packages/money ci "$@"

==> packages/money/bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
need npm
cd ../.. || exit # One install serves the whole workspace.
if is_frozen package-lock.json; then
  npm ci --include=dev --no-audit --no-fund --prefer-offline
elif [ "\${1-}" = --install ]; then
  npm install --include=dev --no-audit --no-fund --no-package-lock
else
  npm install --include=dev --no-audit --no-fund
fi
cd "$OLDPWD" || exit

==> packages/money/bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script format --workspace=../.. "$@" # From package.json; with none, the formatter that is set up.

==> packages/money/bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script lint --workspace=../.. "$@" # From package.json; with none, the linter that is set up.

==> packages/money/bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script test --workspace=../.. "$@" # From package.json; with none, the runner that is set up.

==> snuff.yaml
# yaml-language-server: $schema=bin/_runtime/schema
# Written by create-snuff-bins. Your edits are kept.

# The folders that bin/ci checks. Each may also have untested, inputs, needs,
# env, tools, lock and timeout. Coverage is a percentage, changed-lines or off.
apps:
  apps/blog:
    stack: javascript
    coverage: 100 # each changed source needs a test that covers it
  apps/checkout:
    stack: javascript
    coverage: 100 # each changed source needs a test that covers it
  packages/money:
    stack: javascript
    coverage: 100 # each changed source needs a test that covers it

# create-snuff-bins uses only the tools that each app has.
newTools: false

`

exports[`test/generator/whole-projects.test.js > TAP > an npm workspace, with no new tools > plan 1`] = `
Apps
  apps/blog  javascript
  apps/checkout  javascript
  packages/money  javascript
    format       nothing: it has no formatter
    lint         nothing: it has no linter
    build        node --check: it has no build script
    test         node: its "test" script
    dependencies npm: its lockfile or manifest names it
    coverage     100: each changed source needs a test that covers it

Files
  create     bin/{ci,changed,format,lint,build,test,dependencies,_dispatch,_root-tests,_root-changed,snuff}
  create     apps/blog/bin/{ci,changed,format,lint,build,test,dependencies}
  create     apps/checkout/bin/{ci,changed,format,lint,build,test,dependencies}
  create     packages/money/bin/{ci,changed,format,lint,build,test,dependencies}
  create     bin/_lib/{javascript.sh,package-script,step.sh}
  create     bin/_runtime/*
  create     snuff.yaml
  create     .gitattributes  adds 13 lines

Done. Run bin/ci, then commit the new files.

`

exports[`test/generator/whole-projects.test.js > TAP > four languages > files 1`] = `
==> .gitattributes
# Added by create-snuff-bins
**/bin/ci text=auto eol=lf
**/bin/changed text=auto eol=lf
**/bin/format text=auto eol=lf
**/bin/lint text=auto eol=lf
**/bin/build text=auto eol=lf
**/bin/test text=auto eol=lf
**/bin/dependencies text=auto eol=lf
**/bin/_* text=auto eol=lf
**/bin/snuff text=auto eol=lf
/bin/_lib/* text=auto eol=lf
/bin/_runtime/* text=auto eol=lf linguist-generated -diff
/bin/_lib/package-script linguist-generated -diff
/bin/_runtime/launch -linguist-generated diff

==> .gitignore
# Added by create-snuff-bins
__pycache__/
.venv/
/crates/checksum/target/
node_modules/

==> api/bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
each_file '*.py' .venv/bin/python -m compileall -q -f --invalidation-mode checked-hash

==> api/bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../bin/_dispatch" --app api changed "$@"

==> api/bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../bin/_dispatch" --app api ci "$@"

==> api/bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use python
uv_sync

==> api/bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
each_file '*.py' '*.pyi' .venv/bin/ruff format --force-exclude --no-cache -- "$@"

==> api/bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
each_file '*.py' '*.pyi' .venv/bin/ruff check --force-exclude --no-cache --no-fix -- "$@"

==> api/bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use python
python_test --meter pytest-cov pytest -- "$@"

==> api/ruff.toml
line-length = 88
extend-exclude = ["fixtures", "testdata"]

[lint]
select = ["E4", "E7", "E9", "F"]
per-file-ignores = { "__init__.py" = ["F401", "F403"] }

==> bin/_dispatch*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Pick the apps and run one phase: bin/_dispatch ci --help
bin=\${0%_dispatch}.
set -- dispatch "$@"
# shellcheck source=/dev/null
. "$bin/_runtime/launch"

==> bin/_lib/go.sh
# shellcheck shell=sh disable=SC2154 # step.sh sets the variables that start with _.
# Written by create-snuff-bins. Your edits are kept.
# What "use go" gives a step.

# each_package go VERB [OPTION...] [-- PATH...]
# Runs the command on the packages that hold the paths, or on all of them.
each_package() (
  need go
  _split "$@"
  packages=$(eval "_go_packages $_paths") || exit
  if [ -z "$packages" ]; then
    echo 'No Go packages.'
    exit 0
  fi
  # A flag that the tests themselves define must follow the packages.
  if [ "$2" = test ]; then eval "$_command \\$packages $_flags"; else eval "$_command $_flags \\$packages"; fi
)

_go_packages() {
  [ "$#" -gt 0 ] || set -- .
  for path; do
    shift
    case $path in
      */testdata/* | */vendor/*) ;;
      *.go) set -- "$@" "\${path%/*}" ;;
      *) [ ! -d "$path" ] || set -- "$@" "$path/..." ;;
    esac
  done
  [ "$#" -gt 0 ] || return 0
  # A folder whose files are all for other platforms is no package here.
  has_code='or .GoFiles .CgoFiles .TestGoFiles .XTestGoFiles .InvalidGoFiles'
  listed=$(go list -e -f "{{if $has_code}}{{.ImportPath}}{{end}}" "$@") || return
  printf '%s\\n' "$listed" | sed /node_modules/d
}

==> bin/_lib/javascript.sh
# shellcheck shell=sh disable=SC2154 # step.sh sets the variables
# Written by create-snuff-bins. Your edits are kept.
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
  eval "set -- \\"\\$@\\" -- $_flags"
  # Node only works out the commands. It reads its program from stdin, where no package.json can make it an ES module.
  _commands=$(
    { _git ls-files -z --cached --others --exclude-standard -x node_modules -x .venv && printf //; } 2>/dev/null |
      NODE_OPTIONS='' node - "$REPO_ROOT" "$_left_out" "$_worktrees" "\${SNUFF_COVERAGE-}" "$@" \\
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
  if [ -t 2 ] || [ -n "\${SNUFF_DEBUG-}" ]; then printf '> %s\\n' "$1" >&2; fi
}

# Moves the lcov in the folder $1 to $SNUFF_COVERAGE. $2 leads from the app to where the tests ran.
_keep_report() {
  if [ -f "$1/lcov.info" ]; then
    sed "s|^SF:\\([^/]\\)|SF:$2/\\1|; s|^SF:\\./|SF:|" "$1/lcov.info" >>"$SNUFF_COVERAGE"
  fi
  rm -rf "$1"
}

==> bin/_lib/python.sh
# shellcheck shell=sh disable=SC2154 # step.sh sets the variables that start with _.
# Written by create-snuff-bins. Your edits are kept.
# What "use python" gives a step. Every checkout has an environment of its own, in .venv.

_python_root=$PWD

# python_workspace FOLDER
# Says that the lockfile and .venv are in this folder, and not in the app's.
python_workspace() {
  _python_root=$(CDPATH='' cd -P -- "$1" && pwd)
}

# in_venv PROGRAM [ARGUMENT...]
# Runs the program with .venv active. Apart from uv, it must be installed there.
in_venv() (
  _activate_venv
  [ "$1" = uv ] || need "$VIRTUAL_ENV/bin/$1"
  "$@"
)

# python_test [SETTING...] pytest|unittest|django [OPTION...] [-- PATH...]
# Runs the tests under the paths, or all of them. The settings are:
#   --meter pytest-cov|coverage  what measures coverage, when it is asked for
#   --suite PATH                 where the tests are, when the runner would not find them
#   --recheck                    after a failure under the meter, a plain run decides
python_test() {
  _meter='' _suite='' _recheck=''
  while :; do
    case $1 in
      --meter) _meter=$2 && shift ;;
      --suite) _suite=$_suite$2$_newline && shift ;;
      --recheck) _recheck=yes ;;
      *) break ;;
    esac
    shift
  done
  _runner=$1
  shift
  case $_runner in
    pytest) _pytest "$@" ;;
    unittest) _test_by_module -m unittest "$@" ;;
    django) _test_by_module manage.py test "$@" ;;
    *) _fail 2 "$0: python_test runs pytest, unittest or django, and not $_runner" ;;
  esac
}

# uv_sync [OPTION...], poetry_install [OPTION...], pdm_install [OPTION...], pip_install [REQUIREMENT...]
# Each locks what the manifest asks for, upgrades nothing, and installs. Under --install a stale lockfile is an error.
uv_sync() (
  need uv
  cd "$_python_root" || exit
  unset VIRTUAL_ENV UV_PROJECT_ENVIRONMENT
  if is_frozen uv.lock; then uv sync --locked "$@"; else uv sync "$@"; fi
)

poetry_install() (
  need poetry
  unset VIRTUAL_ENV CONDA_PREFIX
  export POETRY_VIRTUALENVS_CREATE=true POETRY_VIRTUALENVS_IN_PROJECT=true POETRY_VIRTUALENVS_PATH="$PWD/.venv/none"
  version=$(poetry --version --no-ansi) || exit
  # Poetry 1 has no sync, and its lock upgrades everything unless it is told not to.
  case $version in
    *'version 1.'*) verb=install keep=--no-update ;;
    *) verb=sync keep='' ;;
  esac
  [ "$_option" = --install ] || poetry lock --no-interaction \${keep:+"$keep"} || exit
  poetry "$verb" --no-interaction "$@"
)

pdm_install() (
  need pdm
  export PDM_IGNORE_ACTIVE_VENV=true PDM_USE_VENV=true PDM_VENV_IN_PROJECT=true PDM_VENV_WITH_PIP=true
  export PDM_CHECK_UPDATE=false
  if is_frozen pdm.lock; then pdm install --check "$@"; else pdm install "$@"; fi
)

pip_install() {
  need python3
  [ -x .venv/bin/python ] || python3 -m venv .venv || return
  [ "$#" -gt 0 ] || return 0
  [ -x .venv/bin/pip ] || .venv/bin/python -m ensurepip --default-pip || return
  .venv/bin/python -m pip install "$@"
}

_activate_venv() {
  export VIRTUAL_ENV="$_python_root/.venv"
  export PATH="$VIRTUAL_ENV/bin:$PATH"
  unset UV_PROJECT_ENVIRONMENT
  need "$VIRTUAL_ENV/bin/python"
  # A folder that was installed as a copy would be checked as it was then. Have it read in place.
  grep -Ls '"editable": *true' "$VIRTUAL_ENV"/lib/*/site-packages/*.dist-info/direct_url.json | while IFS= read -r record; do
    grep -q dir_info "$record" || continue
    if grep -q '^uv *=' "$VIRTUAL_ENV/pyvenv.cfg"; then set -- uv; else set -- python -m; fi
    "$@" pip install --quiet --no-deps -e "$(sed -n 's/.*"url": *"\\([^"]*\\)".*/\\1/p' "$record")" || exit
  done || exit
}

_pytest() (
  _activate_venv
  need "$VIRTUAL_ENV/bin/pytest"
  _split "$@"
  if [ -z "$_paths" ]; then
    eval "set -- $_command"
    set -f
    IFS=$_newline
    # pytest would collect the tests of nested apps and worktrees.
    for folder in $_left_out; do set -- "$@" "--ignore=$folder"; done
    for line in $(_git worktree list --porcelain); do
      case $line in "worktree $PWD"/*) set -- "$@" "--ignore=\${line#worktree }" ;; esac
    done
    for path in $_suite; do set -- "$@" "$path"; done
    set +f
  else
    targets=''
    for reference in $_paths; do
      eval "path=$reference"
      if [ -d "$path" ] || [ "\${path%.py}" != "$path" ]; then targets="$targets $reference"; fi
    done
    [ -n "$targets" ] || _no_python_tests
    eval "set -- $_command $targets"
  fi
  # The app's own minimum is for the whole suite.
  for plugin in "$VIRTUAL_ENV"/lib/*/site-packages/pytest_cov; do
    if [ -d "$plugin" ] && [ -n "$_paths$_flags" ]; then set -- --cov-fail-under=0 "$@"; fi
  done
  with_flags _run_python_tests -m pytest "$@" --
)

# For the runners that take the names of modules.
_test_by_module() (
  _activate_venv
  _split "$@"
  if [ -z "$_paths" ]; then
    eval "set -- $_command"
    [ -z "$_suite" ] || set -- "$@" discover -s "\${_suite%"$_newline"}"
  else
    files=$(eval "_find_files '*.py' -- $_paths" && printf '%s\\n' "$_files") || exit
    modules=$(printf '%s\\n' "$files" | sed -nE '/\\/test[^/]*\\.py$|_test\\.py$/s/^\\.\\/(.*)\\.py$/\\1/p' | tr / .)
    [ -n "$modules" ] || _no_python_tests
    set -f
    IFS=$_newline
    eval "set -- $_command \\$modules"
  fi
  with_flags _run_python_tests "$@" --
)

_no_python_tests() {
  echo 'No Python tests among these paths.'
  exit 0
}

_run_python_tests() {
  status=0
  if [ -z "$_meter" ] || [ -z "\${SNUFF_COVERAGE-}" ]; then
    python "$@" || status=$?
  else
    _measure_python "$@" || status=$?
    if [ "$status" -eq 1 ] && [ -n "$_recheck" ]; then
      status=0
      python "$@" || status=$?
    fi
  fi
  [ "$status" -eq 5 ] || return "$status"
  echo 'snuff: no tests'
}

_measure_python() (
  need "$VIRTUAL_ENV/bin/coverage"
  data=$(mktemp -d) || exit
  export COVERAGE_FILE="$data/data"
  status=0
  if [ "$_meter" = pytest-cov ]; then
    shift 2
    python -m pytest --cov=. --cov-branch --cov-fail-under=0 --cov-report="lcov:$data/lcov" "$@" || status=$?
  else
    coverage run --branch --source=. "$@" || status=$?
    # Under some settings each process writes a file of its own.
    [ -f "$COVERAGE_FILE" ] || coverage combine --quiet || [ "$status" -ne 0 ] || status=2
    coverage lcov --quiet --ignore-errors --fail-under=0 -o "$data/lcov" || [ "$status" -ne 0 ] || status=2
  fi
  [ ! -f "$data/lcov" ] || cat "$data/lcov" >>"$SNUFF_COVERAGE" || status=2
  rm -rf "$data"
  exit "$status"
)

==> bin/_lib/rust.sh
# shellcheck shell=sh disable=SC2154 # step.sh sets the variables that start with _.
# Written by create-snuff-bins. Your edits are kept.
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
    if grep -q '^\\[workspace' Cargo.toml; then packages=$(_affected_members "$@") || exit; fi
  fi

  # The packages take the place of --workspace. They and the step's flags go before the command's own --.
  eval "set -- $_command"
  additions="\\$packages $_flags" previous=''
  for word; do
    shift
    if [ "$word" = -- ]; then
      eval "set -- \\"\\$@\\" $additions"
      additions=''
    fi
    if [ -z "$packages" ] || ! _selects_members "$word" "$previous"; then set -- "$@" "$word"; fi
    previous=$word
  done
  eval "\\"\\$@\\" $additions"
)

# has_rust_tests
# Whether any source has a test, or an example in its documentation.
has_rust_tests() {
  _git grep --untracked -qE '#\\[.*test|\`{3}|^harness' -- '*.rs' '*Cargo.toml'
}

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

_is_rust() {
  [ -d "$1" ] || [ "\${1%.rs}" != "$1" ]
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
    _member_options "$holders" '--package=\\1'
    return
  fi
  # shellcheck disable=SC2046 # names and versions hold no spaces
  users=$(cargo tree --workspace --all-features --target all --prefix none $(_member_options "$holders" '--invert=\\1@\\2')) ||
    users=$members
  printf '%s\\n' "$members" | while IFS= read -r member; do
    case $users in *"\${member:-none}"*) _member_options "$member" '--package=\\1@\\2' ;; esac
  done
}

# A path that no member holds may matter to all.
_members_holding() {
  for path; do
    _is_rust "$path" || continue
    if [ -d "$path" ]; then folder=$path; else folder=\${path%/*}/; fi
    folder=$(cd "$folder" && pwd -P)
    [ ! -d "$path" ] || printf '%s\\n' "$members" | grep -F "($folder/" || true
    until [ -f "$folder/Cargo.toml" ] || [ -z "$folder" ]; do folder=\${folder%/*}; done
    printf '%s\\n' "$members" | grep -F "($folder)" || printf '%s\\n' "$members"
  done
}

# Rewrites each line of $1 as $2, in which \\1 is the name and \\2 the version.
_member_options() {
  printf '%s\\n' "$1" | sed -n "s/^\\([^ ]*\\) v\\([^ ]*\\).*/$2/p"
}

==> bin/_lib/step.sh
# shellcheck shell=sh
# Written by create-snuff-bins. Your edits are kept.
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
    */*) _fail 127 "\${1##*/} is not installed. Run bin/dependencies, or create-snuff-bins to add it" ;;
    *) _fail 127 "$1 is not on PATH. Install \${2:-it}, then run this again" ;;
  esac
}

# leave_out FOLDER...
# Hides these folders, such as nested apps, from each_file and has_files.
leave_out() {
  for _folder; do _left_out=$_left_out$_folder$_newline; done
}

# each_file PATTERN... COMMAND... [-- PATH...]
# Runs the command on the files that git does not ignore, under the paths or in the whole app.
# A pattern either has a *, which also matches a slash, or starts with ! to leave out a file or folder.
each_file() (
  _find_files "$@"
  if [ -z "$_files" ]; then
    printf 'No files match %s.\\n' "$1"
    exit 0
  fi
  shift "$_pattern_count"
  need "$1"
  _split "$@"
  eval "set -- $_command $_flags"
  printf '%s\\n' "$_files" | LC_ALL=C tr '\\n\\2' '\\0\\n' | xargs -0 "$@" || exit 1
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
  printf '%s\\n' "$2" >&2
  exit "$1"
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
# as "\${1}" "\${2}" and so on. Only those names are ever evaluated, never the arguments' text.
_split() {
  _command='' _paths='' _separator='' _index=0
  for _word; do
    _index=$((_index + 1))
    if [ "$_word" = -- ]; then
      _command="$_command $_separator $_paths" _separator="\\"\\\${$_index}\\"" _paths=''
    else
      _paths="$_paths \\"\\\${$_index}\\""
    fi
  done
  [ -n "$_separator" ] || _command=$_paths _paths=''
}

# Takes the arguments of each_file, and sets $_files to one ./path on each line. A newline in a name becomes \\2.
_find_files() {
  _wanted='' _unwanted='' _pattern_count=0
  for _word; do
    case $_word in
      !*) _unwanted=$_unwanted\${_word#!}$_newline ;;
      *\\**) _wanted=$_wanted$_word$_newline ;;
      *) break ;;
    esac
    _pattern_count=$((_pattern_count + 1))
  done
  [ -n "$_wanted" ] || _fail 2 "$0: expected a pattern such as '*.sh', and found: \${1-}"
  _split "$@"
  eval "set -- $_paths"
  # A pipe hides a failure of git, so a last line marks its success.
  _files=$({
    _git --literal-pathspecs ls-files -z --cached --others --exclude-standard -x node_modules -x .venv -- "$@" &&
      printf //
  } | LC_ALL=C tr '\\0\\n' '\\n\\2')
  case $_files in
    *//) _files=$(_filter_files "$_files") || exit ;;
    *) _fail 2 "$0: git could not list the files" ;;
  esac
}

_filter_files() {
  set -f
  IFS=$_newline
  previous='' skipped='' _escaped_newline=$(printf '\\2')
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
  case $1 in *"$_escaped_newline"*) name=$(printf %s "$1" | tr '\\2' '\\n') ;; *) name=$1 ;; esac
  [ ! -f "$name" ] || [ -h "$name" ] || printf '%s\\n' "$1"
}

_newline='
'
_flags='' _left_out='' _option=\${1-}

cd -P .
_caller=$PWD
CDPATH='' cd -P -- "$(dirname -- "$0")"
case $PWD in
  */bin/_root | */bin/_snuff) cd ../.. ;;
  *) cd .. ;;
esac

REPO_ROOT=$PWD
until [ -f "$REPO_ROOT/bin/_lib/step.sh" ] || [ -z "$REPO_ROOT" ]; do REPO_ROOT=\${REPO_ROOT%/*}; done
REPO_ROOT=\${REPO_ROOT:-/}
[ "$PWD" != "$REPO_ROOT" ] || leave_out bin/_lib bin/_runtime

if [ "\${0##*/}" = test ] && [ -n "\${SNUFF_COVERAGE-}" ]; then
  case $SNUFF_COVERAGE in /*) ;; *) SNUFF_COVERAGE=$_caller/$SNUFF_COVERAGE ;; esac
  rm -f "$SNUFF_COVERAGE"
fi

if [ "\${0##*/}" != dependencies ]; then
  _index=''
  for _word; do
    shift
    if [ -n "$_index" ]; then
      _index=$((_index + 1))
      eval "_flag$_index=\\$_word"
      _flags="$_flags \\"\\$_flag$_index\\""
    elif [ "$_word" = -- ]; then
      _index=0
    else
      case $_word in /*) _path=$_word ;; *) _path=\${_caller%/}/\${_word#./} ;; esac
      case $_path in "$PWD") _path=. ;; "\${PWD%/}"/*) _path=./\${_path#"\${PWD%/}"/} ;; esac
      [ -e "$_path" ] || case $_word in
        -*) _fail 2 "$0: no such file or folder: $_word. Flags for the tool go after --" ;;
        *) _fail 2 "$0: no such file or folder: $_word" ;;
      esac
      set -- "$@" "$_path"
    fi
  done
fi

==> bin/_root-changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# The repo check for bin/changed.
exec "$(dirname -- "$0")/_root-tests"

==> bin/_root-tests*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# The repo check: run tests/run and every executable in checks/.
set -eu
CDPATH='' cd -- "$(dirname -- "$0")/.."

status=0
for check in tests/run checks/*; do
  if [ -f "$check" ] && [ -x "$check" ]; then
    "./$check" || {
      printf '%s failed\\n' "$check"
      status=1
    }
  fi
done
exit "$status"

==> bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Build the selected apps.
exec "\${0%build}./_dispatch" build "$@"

==> bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test the files changed since the last commit.
exec "\${0%changed}./_dispatch" changed "$@"

==> bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test the apps that changed. Run it before each commit.
exec "\${0%ci}./_dispatch" ci "$@"

==> bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh every app's lockfile, and install it.
exec "\${0%dependencies}./_dispatch" dependencies "$@"

==> bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format the selected apps.
exec "\${0%format}./_dispatch" format "$@"

==> bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint the selected apps.
exec "\${0%lint}./_dispatch" lint "$@"

==> bin/snuff*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run the gates in snuff.yaml, and look into past runs: bin/snuff --help
bin=\${0%snuff}.
# shellcheck source=/dev/null
. "$bin/_runtime/launch"

==> bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Test the selected apps.
exec "\${0%test}./_dispatch" test "$@"

==> crates/checksum/bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use rust
with_flags cargo build --workspace

==> crates/checksum/bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../../bin/_dispatch" --app crates/checksum changed "$@"

==> crates/checksum/bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../../bin/_dispatch" --app crates/checksum ci "$@"

==> crates/checksum/bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use rust
cargo_fetch

==> crates/checksum/bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use rust
each_crate cargo fmt -- "$@"

==> crates/checksum/bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use rust
each_crate cargo clippy --workspace --all-targets -- -D warnings -- "$@"

==> crates/checksum/bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use rust
each_crate cargo test --workspace -- "$@"
has_rust_tests || echo 'snuff: no tests'

==> snuff.yaml
# yaml-language-server: $schema=bin/_runtime/schema
# Written by create-snuff-bins. Your edits are kept.

# The folders that bin/ci checks. Each may also have untested, inputs, needs,
# env, tools, lock and timeout. Coverage is a percentage, changed-lines or off.
apps:
  api:
    stack: python
    coverage: 100 # each changed source needs a test that covers it
  crates/checksum:
    stack: rust
  tools/greet:
    stack: go
  web:
    stack: typescript
    coverage: 100 # each changed source needs a test that covers it

# Paths that no app reads. A change to any other path outside the apps runs them all.
inert:
  - /docs/

==> tools/greet/bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
with_flags go build -o /dev/null ./... # Otherwise a single main package leaves a program here.

==> tools/greet/bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../../bin/_dispatch" --app tools/greet changed "$@"

==> tools/greet/bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../../bin/_dispatch" --app tools/greet ci "$@"

==> tools/greet/bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
need go
[ "\${1-}" = --install ] || go mod tidy
if [ ! -f vendor/modules.txt ]; then go mod download; elif [ "\${1-}" != --install ]; then go mod vendor; fi

==> tools/greet/bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
each_file '*.go' '!vendor' '!testdata' '!*/testdata' gofmt -w -- "$@"

==> tools/greet/bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use go
each_package go vet -- "$@"

==> tools/greet/bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use go
each_package go test -- "$@"
has_files '*_test.go' || echo 'snuff: no tests'

==> web/bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script typecheck build --typescript --manager=bun # From package.json; with neither, tsc.

==> web/bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../bin/_dispatch" --app web changed "$@"

==> web/bin/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../bin/_dispatch" --app web ci "$@"

==> web/bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
need bun
if is_frozen bun.lock || is_frozen bun.lockb; then
  bun install --frozen-lockfile
elif [ "\${1-}" = --install ]; then
  bun install --no-save
else
  bun install
fi

==> web/bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script format --typescript --manager=bun "$@" # From package.json; with none, the formatter that is set up.

==> web/bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script lint --typescript --manager=bun "$@" # From package.json; with none, the linter that is set up.

==> web/bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script test --typescript --manager=bun "$@" # From package.json; with none, the runner that is set up.

==> web/biome.json
{
  "files": {
    "includes": [
      "**/*.js",
      "**/*.jsx",
      "**/*.mjs",
      "**/*.cjs",
      "**/*.ts",
      "**/*.tsx",
      "**/*.mts",
      "**/*.cts",
      "!**/dist",
      "!**/build",
      "!**/coverage",
      "!**/vendor",
      "!**/fixtures",
      "!**/__fixtures__",
      "!**/*.min.js",
      "!**/*.gen.ts"
    ]
  },
  "assist": {
    "enabled": false
  },
  "json": {
    "formatter": {
      "enabled": false
    }
  },
  "formatter": {
    "indentStyle": "space",
    "indentWidth": 2,
    "lineWidth": 80
  },
  "javascript": {
    "formatter": {
      "quoteStyle": "single",
      "semicolons": "always",
      "trailingCommas": "all",
      "bracketSpacing": true,
      "arrowParentheses": "always"
    }
  }
}

`

exports[`test/generator/whole-projects.test.js > TAP > four languages > plan 1`] = `
Apps
  api  python
    format       Ruff: the app has no formatter, so it is added
    lint         Ruff: the app has no linter, so it is added
    build        compileall: it comes with Python
    test         pytest: the repo uses it, so it is added
    test         pytest-cov: nothing measures coverage, so it is added
    dependencies uv: from api/pyproject.toml
    coverage     100: each changed source needs a test that covers it
    note         the first run formats the code, which has had no formatter
  crates/checksum  rust
    format       cargo fmt: it comes with Rust
    lint         Clippy: with warnings denied
    build        cargo build: it comes with Rust
    test         cargo test: it comes with Rust
  tools/greet  go
    format       gofmt: it comes with Go
    lint         go vet: it comes with Go
    build        go build: it comes with Go
    test         go test: it comes with Go
  web  typescript
    format       biome: it has no formatter or linter; set up in the style of its code
    lint         biome: it has no formatter or linter; set up in the style of its code
    build        tsc: it is TypeScript, with no build script
    test         bun test: it suits its tests
    dependencies bun: there is no lockfile; this is the default
    coverage     100: each changed source needs a test that covers it

Files
  create     bin/{ci,changed,format,lint,build,test,dependencies,_dispatch,_root-tests,_root-changed,snuff}
  create     api/bin/{ci,changed,format,lint,build,test,dependencies}
  create     crates/checksum/bin/{ci,changed,format,lint,build,test,dependencies}
  create     tools/greet/bin/{ci,changed,format,lint,build,test,dependencies}
  create     web/bin/{ci,changed,format,lint,build,test,dependencies}
  create     bin/_lib/{go.sh,javascript.sh,package-script,python.sh,rust.sh,step.sh}
  create     bin/_runtime/*
  create     snuff.yaml
  create     api/ruff.toml
  create     web/biome.json
  create     .gitattributes  adds 13 lines
  create     .gitignore  adds __pycache__/, .venv/, /crates/checksum/target/, node_modules/

Tools for you to add
  (cd api && uv add --dev ruff pytest pytest-cov)
  (cd web && bun add --dev @biomejs/biome@2 @types/bun typescript)

Done. Add the tools above, run bin/ci, then commit the new files.

`

exports[`test/generator/whole-projects.test.js > TAP > two stacks at the root, which has a bin/ci and ignores bin/ > files 1`] = `
==> .gitattributes
# Added by create-snuff-bins
**/bin/changed text=auto eol=lf
**/bin/format text=auto eol=lf
**/bin/lint text=auto eol=lf
**/bin/build text=auto eol=lf
**/bin/test text=auto eol=lf
**/bin/dependencies text=auto eol=lf
**/bin/_* text=auto eol=lf
**/bin/snuff text=auto eol=lf
**/_root/* text=auto eol=lf
/bin/_lib/* text=auto eol=lf
/bin/_runtime/* text=auto eol=lf linguist-generated -diff
/bin/_lib/package-script linguist-generated -diff
/bin/_runtime/launch -linguist-generated diff

==> .gitignore
bin/

# Added by create-snuff-bins
node_modules/
/target/
!/bin/
/bin/*
!/bin/_lib/
!/bin/_lib/*
!/bin/_root/
!/bin/_root/*
!/bin/_runtime/
!/bin/_runtime/*
!/bin/changed
!/bin/format
!/bin/lint
!/bin/build
!/bin/test
!/bin/dependencies
!/bin/_dispatch
!/bin/_root-tests
!/bin/_root-changed
!/bin/snuff
!/bin/.npmignore

==> bin/.npmignore
# Added by create-snuff-bins
/changed
/format
/lint
/build
/test
/dependencies
/_dispatch
/_root-tests
/_root-changed
/snuff
/_root/
/_lib/
/_runtime/

==> bin/_dispatch*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Pick the apps and run one phase: bin/_dispatch ci --help
bin=\${0%_dispatch}.
set -- dispatch "$@"
# shellcheck source=/dev/null
. "$bin/_runtime/launch"

==> bin/_lib/javascript.sh
# shellcheck shell=sh disable=SC2154 # step.sh sets the variables
# Written by create-snuff-bins. Your edits are kept.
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
  eval "set -- \\"\\$@\\" -- $_flags"
  # Node only works out the commands. It reads its program from stdin, where no package.json can make it an ES module.
  _commands=$(
    { _git ls-files -z --cached --others --exclude-standard -x node_modules -x .venv && printf //; } 2>/dev/null |
      NODE_OPTIONS='' node - "$REPO_ROOT" "$_left_out" "$_worktrees" "\${SNUFF_COVERAGE-}" "$@" \\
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
  if [ -t 2 ] || [ -n "\${SNUFF_DEBUG-}" ]; then printf '> %s\\n' "$1" >&2; fi
}

# Moves the lcov in the folder $1 to $SNUFF_COVERAGE. $2 leads from the app to where the tests ran.
_keep_report() {
  if [ -f "$1/lcov.info" ]; then
    sed "s|^SF:\\([^/]\\)|SF:$2/\\1|; s|^SF:\\./|SF:|" "$1/lcov.info" >>"$SNUFF_COVERAGE"
  fi
  rm -rf "$1"
}

==> bin/_lib/rust.sh
# shellcheck shell=sh disable=SC2154 # step.sh sets the variables that start with _.
# Written by create-snuff-bins. Your edits are kept.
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
    if grep -q '^\\[workspace' Cargo.toml; then packages=$(_affected_members "$@") || exit; fi
  fi

  # The packages take the place of --workspace. They and the step's flags go before the command's own --.
  eval "set -- $_command"
  additions="\\$packages $_flags" previous=''
  for word; do
    shift
    if [ "$word" = -- ]; then
      eval "set -- \\"\\$@\\" $additions"
      additions=''
    fi
    if [ -z "$packages" ] || ! _selects_members "$word" "$previous"; then set -- "$@" "$word"; fi
    previous=$word
  done
  eval "\\"\\$@\\" $additions"
)

# has_rust_tests
# Whether any source has a test, or an example in its documentation.
has_rust_tests() {
  _git grep --untracked -qE '#\\[.*test|\`{3}|^harness' -- '*.rs' '*Cargo.toml'
}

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

_is_rust() {
  [ -d "$1" ] || [ "\${1%.rs}" != "$1" ]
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
    _member_options "$holders" '--package=\\1'
    return
  fi
  # shellcheck disable=SC2046 # names and versions hold no spaces
  users=$(cargo tree --workspace --all-features --target all --prefix none $(_member_options "$holders" '--invert=\\1@\\2')) ||
    users=$members
  printf '%s\\n' "$members" | while IFS= read -r member; do
    case $users in *"\${member:-none}"*) _member_options "$member" '--package=\\1@\\2' ;; esac
  done
}

# A path that no member holds may matter to all.
_members_holding() {
  for path; do
    _is_rust "$path" || continue
    if [ -d "$path" ]; then folder=$path; else folder=\${path%/*}/; fi
    folder=$(cd "$folder" && pwd -P)
    [ ! -d "$path" ] || printf '%s\\n' "$members" | grep -F "($folder/" || true
    until [ -f "$folder/Cargo.toml" ] || [ -z "$folder" ]; do folder=\${folder%/*}; done
    printf '%s\\n' "$members" | grep -F "($folder)" || printf '%s\\n' "$members"
  done
}

# Rewrites each line of $1 as $2, in which \\1 is the name and \\2 the version.
_member_options() {
  printf '%s\\n' "$1" | sed -n "s/^\\([^ ]*\\) v\\([^ ]*\\).*/$2/p"
}

==> bin/_lib/step.sh
# shellcheck shell=sh
# Written by create-snuff-bins. Your edits are kept.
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
    */*) _fail 127 "\${1##*/} is not installed. Run bin/dependencies, or create-snuff-bins to add it" ;;
    *) _fail 127 "$1 is not on PATH. Install \${2:-it}, then run this again" ;;
  esac
}

# leave_out FOLDER...
# Hides these folders, such as nested apps, from each_file and has_files.
leave_out() {
  for _folder; do _left_out=$_left_out$_folder$_newline; done
}

# each_file PATTERN... COMMAND... [-- PATH...]
# Runs the command on the files that git does not ignore, under the paths or in the whole app.
# A pattern either has a *, which also matches a slash, or starts with ! to leave out a file or folder.
each_file() (
  _find_files "$@"
  if [ -z "$_files" ]; then
    printf 'No files match %s.\\n' "$1"
    exit 0
  fi
  shift "$_pattern_count"
  need "$1"
  _split "$@"
  eval "set -- $_command $_flags"
  printf '%s\\n' "$_files" | LC_ALL=C tr '\\n\\2' '\\0\\n' | xargs -0 "$@" || exit 1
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
  printf '%s\\n' "$2" >&2
  exit "$1"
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
# as "\${1}" "\${2}" and so on. Only those names are ever evaluated, never the arguments' text.
_split() {
  _command='' _paths='' _separator='' _index=0
  for _word; do
    _index=$((_index + 1))
    if [ "$_word" = -- ]; then
      _command="$_command $_separator $_paths" _separator="\\"\\\${$_index}\\"" _paths=''
    else
      _paths="$_paths \\"\\\${$_index}\\""
    fi
  done
  [ -n "$_separator" ] || _command=$_paths _paths=''
}

# Takes the arguments of each_file, and sets $_files to one ./path on each line. A newline in a name becomes \\2.
_find_files() {
  _wanted='' _unwanted='' _pattern_count=0
  for _word; do
    case $_word in
      !*) _unwanted=$_unwanted\${_word#!}$_newline ;;
      *\\**) _wanted=$_wanted$_word$_newline ;;
      *) break ;;
    esac
    _pattern_count=$((_pattern_count + 1))
  done
  [ -n "$_wanted" ] || _fail 2 "$0: expected a pattern such as '*.sh', and found: \${1-}"
  _split "$@"
  eval "set -- $_paths"
  # A pipe hides a failure of git, so a last line marks its success.
  _files=$({
    _git --literal-pathspecs ls-files -z --cached --others --exclude-standard -x node_modules -x .venv -- "$@" &&
      printf //
  } | LC_ALL=C tr '\\0\\n' '\\n\\2')
  case $_files in
    *//) _files=$(_filter_files "$_files") || exit ;;
    *) _fail 2 "$0: git could not list the files" ;;
  esac
}

_filter_files() {
  set -f
  IFS=$_newline
  previous='' skipped='' _escaped_newline=$(printf '\\2')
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
  case $1 in *"$_escaped_newline"*) name=$(printf %s "$1" | tr '\\2' '\\n') ;; *) name=$1 ;; esac
  [ ! -f "$name" ] || [ -h "$name" ] || printf '%s\\n' "$1"
}

_newline='
'
_flags='' _left_out='' _option=\${1-}

cd -P .
_caller=$PWD
CDPATH='' cd -P -- "$(dirname -- "$0")"
case $PWD in
  */bin/_root | */bin/_snuff) cd ../.. ;;
  *) cd .. ;;
esac

REPO_ROOT=$PWD
until [ -f "$REPO_ROOT/bin/_lib/step.sh" ] || [ -z "$REPO_ROOT" ]; do REPO_ROOT=\${REPO_ROOT%/*}; done
REPO_ROOT=\${REPO_ROOT:-/}
[ "$PWD" != "$REPO_ROOT" ] || leave_out bin/_lib bin/_runtime

if [ "\${0##*/}" = test ] && [ -n "\${SNUFF_COVERAGE-}" ]; then
  case $SNUFF_COVERAGE in /*) ;; *) SNUFF_COVERAGE=$_caller/$SNUFF_COVERAGE ;; esac
  rm -f "$SNUFF_COVERAGE"
fi

if [ "\${0##*/}" != dependencies ]; then
  _index=''
  for _word; do
    shift
    if [ -n "$_index" ]; then
      _index=$((_index + 1))
      eval "_flag$_index=\\$_word"
      _flags="$_flags \\"\\$_flag$_index\\""
    elif [ "$_word" = -- ]; then
      _index=0
    else
      case $_word in /*) _path=$_word ;; *) _path=\${_caller%/}/\${_word#./} ;; esac
      case $_path in "$PWD") _path=. ;; "\${PWD%/}"/*) _path=./\${_path#"\${PWD%/}"/} ;; esac
      [ -e "$_path" ] || case $_word in
        -*) _fail 2 "$0: no such file or folder: $_word. Flags for the tool go after --" ;;
        *) _fail 2 "$0: no such file or folder: $_word" ;;
      esac
      set -- "$@" "$_path"
    fi
  done
fi

==> bin/_root-changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# The repo check for bin/changed.
exec "$(dirname -- "$0")/_root-tests"

==> bin/_root-tests*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# The repo check: run tests/run and every executable in checks/.
set -eu
CDPATH='' cd -- "$(dirname -- "$0")/.."

status=0
for check in tests/run checks/*; do
  if [ -f "$check" ] && [ -x "$check" ]; then
    "./$check" || {
      printf '%s failed\\n' "$check"
      status=1
    }
  fi
done
exit "$status"

==> bin/_root/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript rust
package_script typecheck build # From package.json; with neither, node --check.
with_flags cargo build --workspace

==> bin/_root/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test this app's files that changed since the last commit.
exec "\${0%changed}../../bin/_dispatch" --app . changed "$@"

==> bin/_root/ci*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint, build and test this app, unless this content has already passed.
exec "\${0%ci}../../bin/_dispatch" --app . ci "$@"

==> bin/_root/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use rust
need npm
if is_frozen package-lock.json; then
  npm ci --include=dev --no-audit --no-fund --prefer-offline
elif [ "\${1-}" = --install ]; then
  npm install --include=dev --no-audit --no-fund --no-package-lock
else
  npm install --include=dev --no-audit --no-fund
fi
cargo_fetch

==> bin/_root/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript rust
package_script format "$@" # From package.json; with none, the formatter that is set up.
each_crate cargo fmt -- "$@"

==> bin/_root/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript rust
package_script lint "$@" # From package.json; with none, the linter that is set up.
each_crate cargo clippy --workspace --all-targets -- -D warnings -- "$@"

==> bin/_root/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript rust
package_script test "$@" # From package.json; with none, the runner that is set up.
each_crate cargo test --workspace -- "$@"
has_rust_tests || echo 'snuff: no Rust tests'

==> bin/build*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Build the selected apps.
exec "\${0%build}./_dispatch" build "$@"

==> bin/changed*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format, lint and test the files changed since the last commit.
exec "\${0%changed}./_dispatch" changed "$@"

==> bin/dependencies*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Refresh every app's lockfile, and install it.
exec "\${0%dependencies}./_dispatch" dependencies "$@"

==> bin/format*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Format the selected apps.
exec "\${0%format}./_dispatch" format "$@"

==> bin/lint*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Lint the selected apps.
exec "\${0%lint}./_dispatch" lint "$@"

==> bin/snuff*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Run the gates in snuff.yaml, and look into past runs: bin/snuff --help
bin=\${0%snuff}.
# shellcheck source=/dev/null
. "$bin/_runtime/launch"

==> bin/test*
#!/bin/sh
# Written by create-snuff-bins. Your edits are kept.
# Test the selected apps.
exec "\${0%test}./_dispatch" test "$@"

==> snuff.yaml
# yaml-language-server: $schema=bin/_runtime/schema
# Written by create-snuff-bins. Your edits are kept.

# The folders that bin/ci checks. Each may also have untested, inputs, needs,
# env, tools, lock and timeout. Coverage is a percentage, changed-lines or off.
apps:
  .:
    stack:
      - javascript
      - rust
    coverage: off # its tests need c8 to measure it

# create-snuff-bins uses only the tools that each app has.
newTools: false

`

exports[`test/generator/whole-projects.test.js > TAP > two stacks at the root, which has a bin/ci and ignores bin/ > plan 1`] = `
Apps
  . (the repo root)  javascript + rust
    format       [javascript] node: its "format" script
    lint         [javascript] node --check: its "lint" script
    build        [javascript] node: its "build" script
    test         [javascript] node: its "test" script
    dependencies [javascript] npm: there is no lockfile; this is the default
    format       [rust] cargo fmt: it comes with Rust
    lint         [rust] Clippy: with warnings denied
    build        [rust] cargo build: it comes with Rust
    test         [rust] cargo test: it comes with Rust
    coverage     off: its tests need c8 to measure it

Files
  conflict   bin/ci  not ours, and kept
  create     bin/{changed,format,lint,build,test,dependencies,_dispatch,_root-tests,_root-changed,snuff}
  create     bin/_root/{ci,changed,format,lint,build,test,dependencies}
  create     bin/_lib/{javascript.sh,package-script,rust.sh,step.sh}
  create     bin/_runtime/*
  create     snuff.yaml
  create     bin/.npmignore  adds 13 lines
  create     .gitattributes  adds 13 lines
  update     .gitignore  adds 21 lines

Notes
  bin/ci is the repo's own, and we never run it. Ours is bin/_dispatch ci.

Done. Run bin/_dispatch ci, then commit the new files.

`
