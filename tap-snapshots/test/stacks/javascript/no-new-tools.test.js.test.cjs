/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/stacks/javascript/no-new-tools.test.js > TAP > with only Node, an app is checked, tested and measured > it's (an) $app/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
set -eu
CDPATH='' cd -P -- "\${0%build}.."

files() { # Lists the files that git sees under the paths from $3 on, if they match $1 and not $2.
  keep=\${1:-.git} skip=\${2:-.git} && shift 2
  git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" | xargs -0 -r sh -c "for file; do
    case \\$file in $skip) ;; $keep) [ ! -f \\"\\$file\\" ] || printf './%s\\\\0' \\"\\$file\\" ;; esac
  done" sh
}
git rev-parse # Ends the step outside a repo, where there would seem to be no files.

set --
files '*.js|*.[cm]js' 'fixtures/*|*/fixtures/*|*__fixtures__/*|templates/*' "$@" |
  xargs -0 -r -n 1 -P 4 node --check

`

exports[`test/stacks/javascript/no-new-tools.test.js > TAP > with only Node, an app is checked, tested and measured > it's (an) $app/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}.."

command -v npm >/dev/null || { echo 'npm is not on PATH. Install it, then run this again' >&2 && exit 127; }
if [ "\${1:-}" != --install ]; then
  npm install --include=dev --no-audit --no-fund
elif [ -f package-lock.json ] || [ -f npm-shrinkwrap.json ]; then
  npm ci --include=dev --no-audit --no-fund --prefer-offline
else
  npm install --include=dev --no-audit --no-fund --no-package-lock
fi

`

exports[`test/stacks/javascript/no-new-tools.test.js > TAP > with only Node, an app is checked, tested and measured > it's (an) $app/bin/format 1`] = `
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

echo 'Nothing to do: it has no formatter'

`

exports[`test/stacks/javascript/no-new-tools.test.js > TAP > with only Node, an app is checked, tested and measured > it's (an) $app/bin/lint 1`] = `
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

echo 'Nothing to do: it has no linter'

`

exports[`test/stacks/javascript/no-new-tools.test.js > TAP > with only Node, an app is checked, tested and measured > it's (an) $app/bin/test 1`] = `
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

# Any test may cover a source, so naming one runs them all.
for path; do
  case \${path#./} in *[._-]test.*[jt]s|*[._-]spec.*[jt]s|*[._-]test.[jt]sx|*[._-]spec.[jt]sx) ;; *.[jt]s|*.[cm][jt]s|*.[jt]sx) set -- ;; esac
done

PATH=$PWD/node_modules/.bin:$PATH

files() { # Lists the files that git sees under the paths from $3 on, if they match $1 and not $2.
  keep=\${1:-.git} skip=\${2:-.git} && shift 2
  git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" | xargs -0 -r sh -c "for file; do
    case \\$file in $skip) ;; $keep) [ ! -f \\"\\$file\\" ] || printf './%s\\\\0' \\"\\$file\\" ;; esac
  done" sh
}
git rev-parse # Ends the step outside a repo, where there would seem to be no files.

if [ -z "$(files '*[._-]test.*[jt]s|*[._-]spec.*[jt]s|*[._-]test.[jt]sx|*[._-]spec.[jt]sx' 'fixtures/*|*/fixtures/*|*__fixtures__/*' | tr -d '\\0')" ]; then
  echo 'snuff: no tests' && exit
fi
files '*[._-]test.*[jt]s|*[._-]spec.*[jt]s|*[._-]test.[jt]sx|*[._-]spec.[jt]sx' 'fixtures/*|*/fixtures/*|*__fixtures__/*' "$@" |
  xargs -0 -r node --test \${SNUFF_COVERAGE:+--experimental-test-coverage --test-reporter=spec --test-reporter-destination=stdout --test-reporter=lcov "--test-reporter-destination=$SNUFF_COVERAGE"}

`
