/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/stacks/python/with-rust.test.js > TAP > the scripts > bin/_root/build 1`] = `
#!/bin/sh
# Prove that this app builds.
# shellcheck disable=SC2030,SC2031 # Each toolchain has a subshell of its own.
set -eu
CDPATH='' cd -P -- "\${0%build}../.."

# python
(
set -- '*.py'
# Git lists the files, which leaves out what it ignores, nested apps and worktrees.
files() {
  git grep --untracked --no-color --no-full-name -lz '' -- "$@"
}
files "$@" >/dev/null || case $? in
  1) echo 'No Python files.' && exit ;;
  *) exit 2 ;;
esac

export VIRTUAL_ENV="$PWD/.venv"
export PATH="$VIRTUAL_ENV/bin:$PATH"

# No edit to the Rust code reaches the environment until it is built again.
unset UV_PROJECT_ENVIRONMENT
# In a target folder that two worktrees share, Cargo takes one's build for the other's.
export CARGO_TARGET_DIR="$PWD/target" CARGO_BUILD_BUILD_DIR='{workspace-root}/target'
uv sync --quiet --frozen --inexact --reinstall-package shop --no-build-isolation-package shop

# A folder that was installed as a copy would be checked as it was then. Have it read in place.
grep -Ls '"editable": *true' "$VIRTUAL_ENV"/lib/*/site-packages/*.dist-info/direct_url.json | while IFS= read -r record; do
  grep -q dir_info "$record" || continue
  uv pip install --quiet --no-deps -e "$(sed -n 's/.*"url": *"\\([^"]*\\)".*/\\1/p' "$record")"
done

# Bytecode that is checked by hash cannot outlive an edit made in the same second.
files "$@" | xargs -0r python -m compileall -q -f --invalidation-mode checked-hash -- || exit 1
)

# rust
(
# In a target folder that two worktrees share, Cargo takes one's build for the other's.
export CARGO_TARGET_DIR="$PWD/target" CARGO_BUILD_BUILD_DIR='{workspace-root}/target'
exec cargo build --workspace
)

`

exports[`test/stacks/python/with-rust.test.js > TAP > the scripts > bin/_root/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck disable=SC2030,SC2031 # Each toolchain has a subshell of its own.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}../.."

# python
(
command -v uv >/dev/null || { echo 'uv is not on PATH. Install it, then run this again' >&2 && exit 127; }
# In a target folder that two worktrees share, Cargo takes one's build for the other's.
export CARGO_TARGET_DIR="$PWD/target" CARGO_BUILD_BUILD_DIR='{workspace-root}/target'
# Every checkout has an environment of its own, in .venv.
unset VIRTUAL_ENV UV_PROJECT_ENVIRONMENT
if [ "\${1:-}" = --install ] && [ -f uv.lock ] && ! git check-ignore -q uv.lock; then
  exec uv sync --locked
fi
exec uv sync
)

# rust
(
command -v cargo >/dev/null || { echo 'cargo is not on PATH. Install it, then run this again' >&2 && exit 127; }
if [ "\${1:-}" = --install ] && [ -f Cargo.lock ] && ! git check-ignore -q Cargo.lock; then
  cargo fetch --locked || { echo 'If a Cargo.toml has changed, run bin/dependencies' >&2 && exit 1; }
else
  cargo fetch
fi
)

`

exports[`test/stacks/python/with-rust.test.js > TAP > the scripts > bin/_root/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck disable=SC2030,SC2031 # Each toolchain has a subshell of its own.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%format}../.."
for path; do # Make the caller's paths valid from here.
  case $path in /*) ;; *) path=$OLDPWD/\${path#./} ;; esac
  case $path in "$PWD"/*) path=./\${path#"$PWD"/} ;; esac
  [ -e "$path" ] || { printf '%s: no such file or folder: %s\\n' "$0" "$1" >&2 && exit 2; }
  shift && set -- "$@" "$path"
done

# python
(
[ "$#" -gt 0 ] || set -- .
for path; do
  shift
  case $path in
    *.py | *.pyi) set -- "$@" ":(literal)$path" ;;
    *) set -- "$@" "$path/*.py" "$path/*.pyi" ;;
  esac
done
# Git lists the files, which leaves out what it ignores, nested apps and worktrees.
files() {
  git grep --untracked --no-color --no-full-name -lz '' -- "$@"
}
files "$@" >/dev/null || case $? in
  1) echo 'No Python files.' && exit ;;
  *) exit 2 ;;
esac

export VIRTUAL_ENV="$PWD/.venv"
export PATH="$VIRTUAL_ENV/bin:$PATH"
[ -x "$VIRTUAL_ENV/bin/ruff" ] || {
  echo 'ruff is not installed. Run bin/dependencies, or add it: uv add --dev ruff' >&2
  exit 127
}

files "$@" | xargs -0r ruff format --force-exclude --no-cache -- || exit 1
)

# rust
(
if [ "$#" -gt 0 ]; then
  for path; do
    shift
    case $path in
      *.rs) set -- "$@" "$path" ;;
      *) [ ! -d "$path" ] || set -- "$@" "$path" ;;
    esac
  done
  [ "$#" -gt 0 ] || { echo 'No Rust files.' && exit; }
fi

exec cargo fmt
)

`

exports[`test/stacks/python/with-rust.test.js > TAP > the scripts > bin/_root/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck disable=SC2030,SC2031 # Each toolchain has a subshell of its own.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%lint}../.."
for path; do # Make the caller's paths valid from here.
  case $path in /*) ;; *) path=$OLDPWD/\${path#./} ;; esac
  case $path in "$PWD"/*) path=./\${path#"$PWD"/} ;; esac
  [ -e "$path" ] || { printf '%s: no such file or folder: %s\\n' "$0" "$1" >&2 && exit 2; }
  shift && set -- "$@" "$path"
done

# python
(
[ "$#" -gt 0 ] || set -- .
for path; do
  shift
  case $path in
    *.py | *.pyi) set -- "$@" ":(literal)$path" ;;
    *) set -- "$@" "$path/*.py" "$path/*.pyi" ;;
  esac
done
# Git lists the files, which leaves out what it ignores, nested apps and worktrees.
files() {
  git grep --untracked --no-color --no-full-name -lz '' -- "$@"
}
files "$@" >/dev/null || case $? in
  1) echo 'No Python files.' && exit ;;
  *) exit 2 ;;
esac

export VIRTUAL_ENV="$PWD/.venv"
export PATH="$VIRTUAL_ENV/bin:$PATH"
[ -x "$VIRTUAL_ENV/bin/ruff" ] || {
  echo 'ruff is not installed. Run bin/dependencies, or add it: uv add --dev ruff' >&2
  exit 127
}

files "$@" | xargs -0r ruff check --force-exclude --no-cache --no-fix -- || exit 1
)

# rust
(
if [ "$#" -gt 0 ]; then
  for path; do
    shift
    case $path in
      *.rs) set -- "$@" "$path" ;;
      *) [ ! -d "$path" ] || set -- "$@" "$path" ;;
    esac
  done
  [ "$#" -gt 0 ] || { echo 'No Rust files.' && exit; }
fi

# In a target folder that two worktrees share, Cargo takes one's build for the other's.
export CARGO_TARGET_DIR="$PWD/target" CARGO_BUILD_BUILD_DIR='{workspace-root}/target'
exec cargo clippy --workspace --all-targets -- -D warnings
)

`

exports[`test/stacks/python/with-rust.test.js > TAP > the scripts > bin/_root/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck disable=SC2030,SC2031 # Each toolchain has a subshell of its own.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%test}../.."
for path; do # Make the caller's paths valid from here.
  case $path in /*) ;; *) path=$OLDPWD/\${path#./} ;; esac
  case $path in "$PWD"/*) path=./\${path#"$PWD"/} ;; esac
  [ -e "$path" ] || { printf '%s: no such file or folder: %s\\n' "$0" "$1" >&2 && exit 2; }
  shift && set -- "$@" "$path"
done
joined=\${SNUFF_COVERAGE:-}
[ -z "$joined" ] || rm -f "$joined"

# python
SNUFF_COVERAGE=\${joined:+$joined.python}
(
export VIRTUAL_ENV="$PWD/.venv"
export PATH="$VIRTUAL_ENV/bin:$PATH"
[ -x "$VIRTUAL_ENV/bin/pytest" ] || {
  echo 'pytest is not installed. Run bin/dependencies, or add it: uv add --dev pytest' >&2
  exit 127
}
[ -x "$VIRTUAL_ENV/bin/coverage" ] || {
  echo 'coverage is not installed. Run bin/dependencies, or add it: uv add --dev pytest-cov' >&2
  exit 127
}

if [ "$#" -gt 0 ]; then
  for path; do
    shift
    case $path in
      *.py) set -- "$@" "$path" ;;
      *) [ ! -d "$path" ] || set -- "$@" "$path" ;;
    esac
  done
  [ "$#" -gt 0 ] || { echo 'No Python tests among these paths.' && exit; }
else
  # pytest would collect the tests of nested apps and worktrees.
  set -f
  IFS=$(printf '\\n\\t')
  # shellcheck disable=SC2046 # one argument for each line
  set -- $(git worktree list --porcelain | sed -n 's/^worktree /--ignore=/p')
fi

# No edit to the Rust code reaches the environment until it is built again.
unset UV_PROJECT_ENVIRONMENT
# In a target folder that two worktrees share, Cargo takes one's build for the other's.
export CARGO_TARGET_DIR="$PWD/target" CARGO_BUILD_BUILD_DIR='{workspace-root}/target'
uv sync --quiet --frozen --inexact --reinstall-package shop --no-build-isolation-package shop

# A folder that was installed as a copy would be checked as it was then. Have it read in place.
grep -Ls '"editable": *true' "$VIRTUAL_ENV"/lib/*/site-packages/*.dist-info/direct_url.json | while IFS= read -r record; do
  grep -q dir_info "$record" || continue
  uv pip install --quiet --no-deps -e "$(sed -n 's/.*"url": *"\\([^"]*\\)".*/\\1/p' "$record")"
done

status=0
if [ -n "\${SNUFF_COVERAGE:-}" ]; then
  export COVERAGE_FILE="$SNUFF_COVERAGE.data"
  python -m pytest --cov=. --cov-branch --cov-fail-under=0 --cov-report="lcov:$SNUFF_COVERAGE" "$@" || status=$?
else
  python -m pytest "$@" || status=$?
fi
[ "$status" -eq 5 ] || exit "$status"
echo 'snuff: no tests'
)
[ ! -f "$SNUFF_COVERAGE" ] || { cat "$SNUFF_COVERAGE" >>"$joined" && rm "$SNUFF_COVERAGE"; }

# rust
SNUFF_COVERAGE=\${joined:+$joined.rust}
(
if [ "$#" -gt 0 ]; then
  for path; do
    shift
    case $path in
      *.rs) set -- "$@" "$path" ;;
      *) [ ! -d "$path" ] || set -- "$@" "$path" ;;
    esac
  done
  [ "$#" -gt 0 ] || { echo 'No Rust files.' && exit; }
fi

# In a target folder that two worktrees share, Cargo takes one's build for the other's.
export CARGO_TARGET_DIR="$PWD/target" CARGO_BUILD_BUILD_DIR='{workspace-root}/target'
cargo test --workspace
git grep --untracked -qE '#\\[.*test|\`{3}|^harness' -- '*.rs' '*Cargo.toml' || echo 'snuff: no Rust tests'
)
[ ! -f "$SNUFF_COVERAGE" ] || { cat "$SNUFF_COVERAGE" >>"$joined" && rm "$SNUFF_COVERAGE"; }

`
