/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/stacks/rust/steps.test.js > TAP > the scripts > sum/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
set -eu
CDPATH='' cd -P -- "\${0%build}.."

# In a target folder that two worktrees share, Cargo takes one's build for the other's.
export CARGO_TARGET_DIR="$PWD/target" CARGO_BUILD_BUILD_DIR='{workspace-root}/target'
exec cargo build --workspace

`

exports[`test/stacks/rust/steps.test.js > TAP > the scripts > sum/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}.."

command -v cargo >/dev/null || { echo 'cargo is not on PATH. Install it, then run this again' >&2 && exit 127; }
if [ "\${1:-}" = --install ] && [ -f Cargo.lock ] && ! git check-ignore -q Cargo.lock; then
  cargo fetch --locked || { echo 'If a Cargo.toml has changed, run bin/dependencies' >&2 && exit 1; }
else
  cargo fetch
fi

`

exports[`test/stacks/rust/steps.test.js > TAP > the scripts > sum/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%format}.."
for path; do # Make the caller's paths valid from here.
  case $path in /*) ;; *) path=$OLDPWD/\${path#./} ;; esac
  case $path in "$PWD"/*) path=./\${path#"$PWD"/} ;; esac
  [ -e "$path" ] || { printf '%s: no such file or folder: %s\\n' "$0" "$1" >&2 && exit 2; }
  shift && set -- "$@" "$path"
done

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

`

exports[`test/stacks/rust/steps.test.js > TAP > the scripts > sum/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%lint}.."
for path; do # Make the caller's paths valid from here.
  case $path in /*) ;; *) path=$OLDPWD/\${path#./} ;; esac
  case $path in "$PWD"/*) path=./\${path#"$PWD"/} ;; esac
  [ -e "$path" ] || { printf '%s: no such file or folder: %s\\n' "$0" "$1" >&2 && exit 2; }
  shift && set -- "$@" "$path"
done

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

`

exports[`test/stacks/rust/steps.test.js > TAP > the scripts > sum/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%test}.."
for path; do # Make the caller's paths valid from here.
  case $path in /*) ;; *) path=$OLDPWD/\${path#./} ;; esac
  case $path in "$PWD"/*) path=./\${path#"$PWD"/} ;; esac
  [ -e "$path" ] || { printf '%s: no such file or folder: %s\\n' "$0" "$1" >&2 && exit 2; }
  shift && set -- "$@" "$path"
done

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
git grep --untracked -qE '#\\[.*test|\`{3}|^harness' -- '*.rs' '*Cargo.toml' || echo 'snuff: no tests'

`
