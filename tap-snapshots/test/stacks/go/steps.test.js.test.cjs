/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/stacks/go/steps.test.js > TAP > the scripts > svc/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
set -eu
CDPATH='' cd -P -- "\${0%build}.."

# With a single main package, Go would otherwise leave a program here.
exec go build -o /dev/null ./...

`

exports[`test/stacks/go/steps.test.js > TAP > the scripts > svc/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}.."

command -v go >/dev/null || { echo 'go is not on PATH. Install it, then run this again' >&2 && exit 127; }
if [ "\${1:-}" != --install ]; then
  go mod tidy
  [ ! -f vendor/modules.txt ] || go mod vendor
fi
[ -f vendor/modules.txt ] || go mod download

`

exports[`test/stacks/go/steps.test.js > TAP > the scripts > svc/bin/format 1`] = `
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

[ "$#" -gt 0 ] || set -- .
for path; do
  shift
  case $path in
    *.go) set -- "$@" ":(literal)$path" ;;
    *) set -- "$@" "$path/*.go" ;;
  esac
done
# Git lists the files, which leaves out what it ignores, nested apps and worktrees.
files() {
  git grep --untracked --no-color --no-full-name -lz '' -- "$@"
}
files "$@" >/dev/null || case $? in
  1) echo 'No Go files.' && exit ;;
  *) exit 2 ;;
esac

files "$@" ':!vendor' ':!testdata' ':!*/testdata/*' | xargs -0r gofmt -w -- || exit 1

`

exports[`test/stacks/go/steps.test.js > TAP > the scripts > svc/bin/lint 1`] = `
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

[ "$#" -gt 0 ] || set -- .
for path; do
  shift
  case $path in
    */testdata/* | */vendor/*) ;;
    *.go) set -- "$@" "\${path%/*}" ;;
    *) [ ! -d "$path" ] || set -- "$@" "$path/..." ;;
  esac
done
[ "$#" -gt 0 ] || { echo 'No Go files.' && exit; }
# A folder whose files are all for other platforms is no package here.
packages=$(go list -e -f '{{if or .GoFiles .CgoFiles .TestGoFiles .XTestGoFiles .InvalidGoFiles}}{{.ImportPath}}{{end}}' "$@")
packages=$(echo "$packages" | sed /node_modules/d)
[ -n "$packages" ] || { echo 'No Go packages.' && exit; }

# shellcheck disable=SC2086 # import paths hold no spaces
exec go vet $packages

`

exports[`test/stacks/go/steps.test.js > TAP > the scripts > svc/bin/test 1`] = `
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

[ "$#" -gt 0 ] || set -- .
for path; do
  shift
  case $path in
    */testdata/* | */vendor/*) ;;
    *.go) set -- "$@" "\${path%/*}" ;;
    *) [ ! -d "$path" ] || set -- "$@" "$path/..." ;;
  esac
done
[ "$#" -gt 0 ] || { echo 'No Go files.' && exit; }
# A folder whose files are all for other platforms is no package here.
packages=$(go list -e -f '{{if or .GoFiles .CgoFiles .TestGoFiles .XTestGoFiles .InvalidGoFiles}}{{.ImportPath}}{{end}}' "$@")
packages=$(echo "$packages" | sed /node_modules/d)
[ -n "$packages" ] || { echo 'No Go packages.' && exit; }

# shellcheck disable=SC2086 # import paths hold no spaces
go test $packages
git grep --untracked -q '' -- '*_test.go' || echo 'snuff: no tests'

`
