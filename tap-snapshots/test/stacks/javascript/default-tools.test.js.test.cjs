/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > bin/_root/build 1`] = `
#!/bin/sh
# Prove that this app builds.
set -eu
CDPATH='' cd -P -- "\${0%build}../.."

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

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > bin/_root/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}../.."

command -v npm >/dev/null || { echo 'npm is not on PATH. Install it, then run this again' >&2 && exit 127; }
if [ "\${1:-}" != --install ]; then
  npm install --include=dev --no-audit --no-fund
elif [ -f package-lock.json ] || [ -f npm-shrinkwrap.json ]; then
  npm ci --include=dev --no-audit --no-fund --prefer-offline
else
  npm install --include=dev --no-audit --no-fund --no-package-lock
fi

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > bin/_root/format 1`] = `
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

PATH=$PWD/node_modules/.bin:$PATH

installed() { # Refuses a global copy of a program, and one from another checkout.
  case $(command -v "$1") in "$PWD"/*) return ;; esac
  echo "$1 is not installed in this checkout. Run bin/dependencies, or create-snuff-bins to add it" >&2
  exit 127
}

files() { # Lists the files that git sees under the paths from $3 on, if they match $1 and not $2.
  keep=\${1:-.git} skip=\${2:-.git} && shift 2
  git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" | xargs -0 -r sh -c "for file; do
    case \\$file in $skip) ;; $keep) [ ! -f \\"\\$file\\" ] || printf './%s\\\\0' \\"\\$file\\" ;; esac
  done" sh
}
git rev-parse # Ends the step outside a repo, where there would seem to be no files.

installed biome
launcher=$(command -v biome) # A Node script, which takes longer to start than Biome takes to finish.
native=$(printf %s "\${launcher%.bin/biome}"@biomejs/biome/../cli-*)
[ -n "\${BIOME_BINARY:-}" ] || [ ! -x "$native/biome" ] || PATH=$native:$PATH
files '*' '' "$@" |
  xargs -0 -r biome check --write --linter-enabled=false --no-errors-on-unmatched --files-ignore-unknown=true

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > bin/_root/lint 1`] = `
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

PATH=$PWD/node_modules/.bin:$PATH

installed() { # Refuses a global copy of a program, and one from another checkout.
  case $(command -v "$1") in "$PWD"/*) return ;; esac
  echo "$1 is not installed in this checkout. Run bin/dependencies, or create-snuff-bins to add it" >&2
  exit 127
}

files() { # Lists the files that git sees under the paths from $3 on, if they match $1 and not $2.
  keep=\${1:-.git} skip=\${2:-.git} && shift 2
  git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" | xargs -0 -r sh -c "for file; do
    case \\$file in $skip) ;; $keep) [ ! -f \\"\\$file\\" ] || printf './%s\\\\0' \\"\\$file\\" ;; esac
  done" sh
}
git rev-parse # Ends the step outside a repo, where there would seem to be no files.

installed biome
launcher=$(command -v biome) # A Node script, which takes longer to start than Biome takes to finish.
native=$(printf %s "\${launcher%.bin/biome}"@biomejs/biome/../cli-*)
[ -n "\${BIOME_BINARY:-}" ] || [ ! -x "$native/biome" ] || PATH=$native:$PATH
files '*' '' "$@" |
  xargs -0 -r biome check --error-on-warnings --no-errors-on-unmatched --files-ignore-unknown=true

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > bin/_root/test 1`] = `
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

# Any test may cover a source, so naming one runs them all.
for path; do
  case \${path#./} in *[._-]test.*[jt]s|*[._-]spec.*[jt]s|*[._-]test.[jt]sx|*[._-]spec.[jt]sx) ;; *.[jt]s|*.[cm][jt]s|*.[jt]sx) set -- ;; esac
done

PATH=$PWD/node_modules/.bin:$PATH

installed() { # Refuses a global copy of a program, and one from another checkout.
  case $(command -v "$1") in "$PWD"/*) return ;; esac
  echo "$1 is not installed in this checkout. Run bin/dependencies, or create-snuff-bins to add it" >&2
  exit 127
}

files() { # Lists the files that git sees under the paths from $3 on, if they match $1 and not $2.
  keep=\${1:-.git} skip=\${2:-.git} && shift 2
  git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" | xargs -0 -r sh -c "for file; do
    case \\$file in $skip) ;; $keep) [ ! -f \\"\\$file\\" ] || printf './%s\\\\0' \\"\\$file\\" ;; esac
  done" sh
}
git rev-parse # Ends the step outside a repo, where there would seem to be no files.

measured() { # Runs the tests, and writes lcov to $SNUFF_COVERAGE when that is set.
  [ -n "\${SNUFF_COVERAGE:-}" ] || { "$@"; return; }
  installed c8
  report=$SNUFF_COVERAGE.d status=0
  c8 --reporter=lcovonly --check-coverage=false --reports-dir="$report" --temp-directory="$report/v8" "$@" || status=$?
  [ ! -f "$report/lcov.info" ] || mv "$report/lcov.info" "$SNUFF_COVERAGE"
  rm -rf "$report"
  return "$status"
}

if [ -z "$(files '*[._-]test.*[jt]s|*[._-]spec.*[jt]s|*[._-]test.[jt]sx|*[._-]spec.[jt]sx' 'fixtures/*|*/fixtures/*|*__fixtures__/*' | tr -d '\\0')" ]; then
  echo 'snuff: no tests' && exit
fi
files '*[._-]test.*[jt]s|*[._-]spec.*[jt]s|*[._-]test.[jt]sx|*[._-]spec.[jt]sx' 'fixtures/*|*/fixtures/*|*__fixtures__/*' "$@" |
  measured xargs -0 -r node --test

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > web/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
set -eu
CDPATH='' cd -P -- "\${0%build}.."

PATH=$PWD/node_modules/.bin:$PATH

installed() { # Refuses a global copy of a program, and one from another checkout.
  case $(command -v "$1") in "$PWD"/*) return ;; esac
  echo "$1 is not installed in this checkout. Run bin/dependencies, or create-snuff-bins to add it" >&2
  exit 127
}

installed tsc
tsc --noEmit --skipLibCheck --types bun

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > web/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}.."

command -v bun >/dev/null || { echo 'bun is not on PATH. Install it, then run this again' >&2 && exit 127; }
if [ "\${1:-}" != --install ]; then
  bun install
elif [ -f bun.lock ] || [ -f bun.lockb ]; then
  bun install --frozen-lockfile
else
  bun install --no-save
fi

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > web/bin/format 1`] = `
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

PATH=$PWD/node_modules/.bin:$PATH

installed() { # Refuses a global copy of a program, and one from another checkout.
  case $(command -v "$1") in "$PWD"/*) return ;; esac
  echo "$1 is not installed in this checkout. Run bin/dependencies, or create-snuff-bins to add it" >&2
  exit 127
}

files() { # Lists the files that git sees under the paths from $3 on, if they match $1 and not $2.
  keep=\${1:-.git} skip=\${2:-.git} && shift 2
  git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" | xargs -0 -r sh -c "for file; do
    case \\$file in $skip) ;; $keep) [ ! -f \\"\\$file\\" ] || printf './%s\\\\0' \\"\\$file\\" ;; esac
  done" sh
}
git rev-parse # Ends the step outside a repo, where there would seem to be no files.

installed biome
launcher=$(command -v biome) # A Node script, which takes longer to start than Biome takes to finish.
native=$(printf %s "\${launcher%.bin/biome}"@biomejs/biome/../cli-*)
[ -n "\${BIOME_BINARY:-}" ] || [ ! -x "$native/biome" ] || PATH=$native:$PATH
files '*' '' "$@" |
  xargs -0 -r biome check --write --linter-enabled=false --no-errors-on-unmatched --files-ignore-unknown=true

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > web/bin/lint 1`] = `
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

PATH=$PWD/node_modules/.bin:$PATH

installed() { # Refuses a global copy of a program, and one from another checkout.
  case $(command -v "$1") in "$PWD"/*) return ;; esac
  echo "$1 is not installed in this checkout. Run bin/dependencies, or create-snuff-bins to add it" >&2
  exit 127
}

files() { # Lists the files that git sees under the paths from $3 on, if they match $1 and not $2.
  keep=\${1:-.git} skip=\${2:-.git} && shift 2
  git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" | xargs -0 -r sh -c "for file; do
    case \\$file in $skip) ;; $keep) [ ! -f \\"\\$file\\" ] || printf './%s\\\\0' \\"\\$file\\" ;; esac
  done" sh
}
git rev-parse # Ends the step outside a repo, where there would seem to be no files.

installed biome
launcher=$(command -v biome) # A Node script, which takes longer to start than Biome takes to finish.
native=$(printf %s "\${launcher%.bin/biome}"@biomejs/biome/../cli-*)
[ -n "\${BIOME_BINARY:-}" ] || [ ! -x "$native/biome" ] || PATH=$native:$PATH
files '*' '' "$@" |
  xargs -0 -r biome check --error-on-warnings --no-errors-on-unmatched --files-ignore-unknown=true

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > web/bin/test 1`] = `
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

files() { # Lists the files that git sees under the paths from $3 on, if they match $1 and not $2.
  keep=\${1:-.git} skip=\${2:-.git} && shift 2
  git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" | xargs -0 -r sh -c "for file; do
    case \\$file in $skip) ;; $keep) [ ! -f \\"\\$file\\" ] || printf './%s\\\\0' \\"\\$file\\" ;; esac
  done" sh
}
git rev-parse # Ends the step outside a repo, where there would seem to be no files.

measured() { # Runs the tests, and writes lcov to $SNUFF_COVERAGE when that is set.
  [ -n "\${SNUFF_COVERAGE:-}" ] || { "$@"; return; }
  report=$SNUFF_COVERAGE.d status=0
  "$@" --coverage --coverage-reporter=lcov --coverage-dir="$report" || status=$?
  [ ! -f "$report/lcov.info" ] || mv "$report/lcov.info" "$SNUFF_COVERAGE"
  rm -rf "$report"
  return "$status"
}

if [ -z "$(files '*[._-]test.*[jt]s|*[._-]spec.*[jt]s|*[._-]test.[jt]sx|*[._-]spec.[jt]sx' 'fixtures/*|*/fixtures/*|*__fixtures__/*' | tr -d '\\0')" ]; then
  echo 'snuff: no tests' && exit
fi
command -v bun >/dev/null || { echo 'bun is not on PATH. Install it, then run this again' >&2 && exit 127; }
if [ $# -eq 0 ]; then
  measured bun test
else
  files '*[._-]test.*[jt]s|*[._-]spec.*[jt]s|*[._-]test.[jt]sx|*[._-]spec.[jt]sx' 'fixtures/*|*/fixtures/*|*__fixtures__/*' "$@" |
    measured xargs -0 -r bun test
fi

`
