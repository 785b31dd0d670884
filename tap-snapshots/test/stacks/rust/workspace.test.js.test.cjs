/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/stacks/rust/workspace.test.js > TAP > a workspace is one app > bin/_root/build 1`] = `
#!/bin/sh
# Prove that this app builds.
set -eu
CDPATH='' cd -P -- "\${0%build}../.."

# In a target folder that two worktrees share, Cargo takes one's build for the other's.
export CARGO_TARGET_DIR="$PWD/target" CARGO_BUILD_BUILD_DIR='{workspace-root}/target'
exec cargo build --workspace

`

exports[`test/stacks/rust/workspace.test.js > TAP > a workspace is one app > bin/_root/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}../.."

command -v cargo >/dev/null || { echo 'cargo is not on PATH. Install it, then run this again' >&2 && exit 127; }
if [ "\${1:-}" = --install ] && [ -f Cargo.lock ] && ! git check-ignore -q Cargo.lock; then
  cargo fetch --locked || { echo 'If a Cargo.toml has changed, run bin/dependencies' >&2 && exit 1; }
else
  cargo fetch
fi

`

exports[`test/stacks/rust/workspace.test.js > TAP > a workspace is one app > bin/_root/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%format}../.."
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
  # Each line reads: name version (folder).
  members=$(cargo tree --depth 0 --prefix none --workspace)
  # The members that hold the paths. A path that none holds may matter to all.
  affected=$(for path; do
    folder=$(if [ -d "$path" ]; then cd "$path"; else cd "\${path%/*}/"; fi && pwd -P)
    [ ! -d "$path" ] || printf '%s\\n' "$members" | grep -F "($folder/" || true
    until [ -f "$folder/Cargo.toml" ] || [ -z "$folder" ]; do folder=\${folder%/*}; done
    printf '%s\\n' "$members" | grep -F "($folder)" || printf '%s\\n' "$members"
  done | sort -u)
  # shellcheck disable=SC2046 # names and versions hold no spaces
  set -- $(printf '%s\\n' "$affected" | sed -n 's/^\\([^ ]*\\) v\\([^ ]*\\).*/--package=\\1/p')
fi

exec cargo fmt "$@"

`

exports[`test/stacks/rust/workspace.test.js > TAP > a workspace is one app > bin/_root/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%lint}../.."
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
  # Each line reads: name version (folder).
  members=$(cargo tree --depth 0 --prefix none --workspace)
  # The members that hold the paths. A path that none holds may matter to all.
  affected=$(for path; do
    folder=$(if [ -d "$path" ]; then cd "$path"; else cd "\${path%/*}/"; fi && pwd -P)
    [ ! -d "$path" ] || printf '%s\\n' "$members" | grep -F "($folder/" || true
    until [ -f "$folder/Cargo.toml" ] || [ -z "$folder" ]; do folder=\${folder%/*}; done
    printf '%s\\n' "$members" | grep -F "($folder)" || printf '%s\\n' "$members"
  done | sort -u)
  # And the members that depend on those, in any way.
  # shellcheck disable=SC2046 # names and versions hold no spaces
  users=$(cargo tree --workspace --all-features --target all --prefix none \\
    $(printf '%s\\n' "$affected" | sed -n 's/^\\([^ ]*\\) v\\([^ ]*\\).*/--invert=\\1@\\2/p')) || users=$members
  affected=$(printf '%s\\n' "$members" | while IFS= read -r member; do
    case $users in *"\${member:-none}"*) printf '%s\\n' "$member" ;; esac
  done)
  # shellcheck disable=SC2046 # names and versions hold no spaces
  set -- $(printf '%s\\n' "$affected" | sed -n 's/^\\([^ ]*\\) v\\([^ ]*\\).*/--package=\\1@\\2/p')
else
  set -- --workspace
fi

# In a target folder that two worktrees share, Cargo takes one's build for the other's.
export CARGO_TARGET_DIR="$PWD/target" CARGO_BUILD_BUILD_DIR='{workspace-root}/target'
exec cargo clippy "$@" --all-targets -- -D warnings

`

exports[`test/stacks/rust/workspace.test.js > TAP > a workspace is one app > bin/_root/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
set -eu
cd -P .
CDPATH='' cd -P -- "\${0%test}../.."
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
  # Each line reads: name version (folder).
  members=$(cargo tree --depth 0 --prefix none --workspace)
  # The members that hold the paths. A path that none holds may matter to all.
  affected=$(for path; do
    folder=$(if [ -d "$path" ]; then cd "$path"; else cd "\${path%/*}/"; fi && pwd -P)
    [ ! -d "$path" ] || printf '%s\\n' "$members" | grep -F "($folder/" || true
    until [ -f "$folder/Cargo.toml" ] || [ -z "$folder" ]; do folder=\${folder%/*}; done
    printf '%s\\n' "$members" | grep -F "($folder)" || printf '%s\\n' "$members"
  done | sort -u)
  # And the members that depend on those, in any way.
  # shellcheck disable=SC2046 # names and versions hold no spaces
  users=$(cargo tree --workspace --all-features --target all --prefix none \\
    $(printf '%s\\n' "$affected" | sed -n 's/^\\([^ ]*\\) v\\([^ ]*\\).*/--invert=\\1@\\2/p')) || users=$members
  affected=$(printf '%s\\n' "$members" | while IFS= read -r member; do
    case $users in *"\${member:-none}"*) printf '%s\\n' "$member" ;; esac
  done)
  # shellcheck disable=SC2046 # names and versions hold no spaces
  set -- $(printf '%s\\n' "$affected" | sed -n 's/^\\([^ ]*\\) v\\([^ ]*\\).*/--package=\\1@\\2/p')
else
  set -- --workspace
fi

# In a target folder that two worktrees share, Cargo takes one's build for the other's.
export CARGO_TARGET_DIR="$PWD/target" CARGO_BUILD_BUILD_DIR='{workspace-root}/target'
cargo test "$@"
git grep --untracked -qE '#\\[.*test|\`{3}|^harness' -- '*.rs' '*Cargo.toml' || echo 'snuff: no tests'

`
