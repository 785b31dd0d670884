/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > bin/_root/build 1`] = `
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
files '*.js|*.[cm]js' 'fixtures/*|*/fixtures/*|*__fixtures__/*|templates/*|admin/*' "$@" |
  xargs -0 -r -n 1 -P 4 node --check

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > bin/_root/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}../.."

command -v yarn >/dev/null || { echo 'yarn is not on PATH. Install it, then run this again' >&2 && exit 127; }
if [ "\${1:-}" != --install ]; then
  yarn install --non-interactive --production=false
elif [ -f yarn.lock ]; then
  yarn install --non-interactive --production=false --frozen-lockfile
else
  yarn install --non-interactive --production=false --no-lockfile
fi

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > bin/_root/format 1`] = `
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

# The commands below stand in for these package scripts. Once one is edited, it runs as written.
copied='"format": "prettier --write \\"src/**/*.js\\""'
if [ "$(grep -oE '"(pre|post)?(format)" *: *"([^"\\]|\\\\.)*"' package.json | sed 's/" *: *"/": "/')" != "$copied" ]; then
  echo 'snuff: a package script has changed; run create-snuff-bins again'
  yarn run format
  exit
fi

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

installed prettier
if [ $# -eq 0 ]; then
  prettier --write "src/**/*.js"
else
  files 'src/*.js' 'admin/*' "$@" |
    xargs -0 -r prettier --write --ignore-unknown --no-error-on-unmatched-pattern
fi

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > bin/_root/lint 1`] = `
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

# The commands below stand in for these package scripts. Once one is edited, it runs as written.
copied='"lint": "eslint . --max-warnings 0"'
if [ "$(grep -oE '"(pre|post)?(lint)" *: *"([^"\\]|\\\\.)*"' package.json | sed 's/" *: *"/": "/')" != "$copied" ]; then
  echo 'snuff: a package script has changed; run create-snuff-bins again'
  yarn run lint
  exit
fi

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

without_worktrees() { # Runs a command, adding the argument $1<folder>$2 for each worktree under this folder.
  before=$1 after=$2 && shift 2
  while IFS= read -r line; do
    case $line in "worktree $PWD"/*) set -- "$@" "$before\${line#"worktree $PWD"/}$after" ;; esac
  done <<LIST
$(git worktree list --porcelain)
LIST
  "$@"
}

installed eslint
if [ $# -eq 0 ]; then
  without_worktrees '--ignore-pattern=' '/**' eslint --max-warnings 0 . '--ignore-pattern=admin/**' '--ignore-pattern=.snuff/**'
else
  files '*.js|*.[cm]js|*.jsx' 'admin/*' "$@" |
    xargs -0 -r eslint
fi

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > bin/_root/test 1`] = `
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

# The commands below stand in for these package scripts. Once one is edited, it runs as written.
copied='"test": "jest --watchAll"'
if [ "$(grep -oE '"(pre|post)?(test)" *: *"([^"\\]|\\\\.)*"' package.json | sed 's/" *: *"/": "/')" != "$copied" ]; then
  echo 'snuff: a package script has changed; run create-snuff-bins again'
  yarn run test
  exit
fi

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

without_worktrees() { # Runs a command, adding the argument $1<folder>$2 for each worktree under this folder.
  before=$1 after=$2 && shift 2
  while IFS= read -r line; do
    case $line in "worktree $PWD"/*) set -- "$@" "$before\${line#"worktree $PWD"/}$after" ;; esac
  done <<LIST
$(git worktree list --porcelain)
LIST
  "$@"
}

measured() { # Runs the tests, and writes lcov to $SNUFF_COVERAGE when that is set.
  [ -n "\${SNUFF_COVERAGE:-}" ] || { "$@"; return; }
  report=$SNUFF_COVERAGE.d status=0
  "$@" --coverageReporters=lcovonly --coverageDirectory="$report" --coverage || status=$?
  [ ! -f "$report/lcov.info" ] || mv "$report/lcov.info" "$SNUFF_COVERAGE"
  rm -rf "$report"
  return "$status"
}

installed jest
if [ $# -eq 0 ]; then
  without_worktrees '--testPathIgnorePatterns=<rootDir>/' / measured jest '--testPathIgnorePatterns=<rootDir>/admin/'
else
  mode=--runTestsByPath
  for path; do
    case \${path#./} in *[._-]test.*[jt]s|*[._-]spec.*[jt]s|*[._-]test.[jt]sx|*[._-]spec.[jt]sx) ;; *) mode=--findRelatedTests ;; esac
  done
  files '*.[jt]s|*.[cm][jt]s|*.[jt]sx' 'fixtures/*|*/fixtures/*|*__fixtures__/*|admin/*' "$@" |
    measured xargs -0 -r jest --passWithNoTests "$mode"
fi

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core-web/bin/build 1`] = `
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

# Without it, Node would take packages from a checkout further up.
[ -d ../../node_modules ] || { echo 'This checkout has no node_modules. Run bin/dependencies' >&2 && exit 1; }
set --
files '*.js|*.[cm]js' 'fixtures/*|*/fixtures/*|*__fixtures__/*|templates/*' "$@" |
  xargs -0 -r -n 1 -P 4 node --check

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core-web/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}.."

command -v pnpm >/dev/null || { echo 'pnpm is not on PATH. Install it, then run this again' >&2 && exit 127; }
cd ../.. # One install serves the whole workspace.
if [ "\${1:-}" != --install ]; then
  lockfile=--no-frozen-lockfile
elif [ -f pnpm-lock.yaml ]; then
  lockfile=--frozen-lockfile
else
  lockfile=--no-lockfile
fi
pnpm install "$lockfile" --config.confirmModulesPurge=false

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core-web/bin/format 1`] = `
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

# The tool and its settings belong to the workspace's root, so it runs there.
[ $# -gt 0 ] || set -- ./
for path; do
  case $path in ./*) path=./packages/core-web/\${path#./} ;; esac
  shift && set -- "$@" "$path"
done
cd ../..

# The commands below stand in for these package scripts. Once one is edited, it runs as written.
copied='"format": "prettier --check ."'
if [ "$(grep -oE '"(pre|post)?(format)" *: *"([^"\\]|\\\\.)*"' package.json | sed 's/" *: *"/": "/')" != "$copied" ]; then
  echo 'snuff: a package script has changed; run create-snuff-bins again'
  pnpm run format
  exit
fi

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

installed prettier
files '*' '' "$@" |
  xargs -0 -r prettier --write --ignore-unknown --no-error-on-unmatched-pattern

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core-web/bin/lint 1`] = `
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

# The tool and its settings belong to the workspace's root, so it runs there.
[ $# -gt 0 ] || set -- ./
for path; do
  case $path in ./*) path=./packages/core-web/\${path#./} ;; esac
  shift && set -- "$@" "$path"
done
cd ../..

# The commands below stand in for these package scripts. Once one is edited, it runs as written.
copied='"lint": "eslint --fix --max-warnings 0 packages"'
if [ "$(grep -oE '"(pre|post)?(lint)" *: *"([^"\\]|\\\\.)*"' package.json | sed 's/" *: *"/": "/')" != "$copied" ]; then
  echo 'snuff: a package script has changed; run create-snuff-bins again'
  pnpm run lint
  exit
fi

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

installed eslint
files 'packages|packages/*' '' "$@" |
  xargs -0 -r eslint --max-warnings 0 --no-warn-ignored --no-error-on-unmatched-pattern

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core-web/bin/test 1`] = `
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

# The tool and its settings belong to the workspace's root, so it runs there.
[ $# -gt 0 ] || set -- ./
for path; do
  case $path in ./*) path=./packages/core-web/\${path#./} ;; esac
  shift && set -- "$@" "$path"
done
cd ../..

# The commands below stand in for these package scripts. Once one is edited, it runs as written.
copied='"test": "vitest"'
if [ "$(grep -oE '"(pre|post)?(test)" *: *"([^"\\]|\\\\.)*"' package.json | sed 's/" *: *"/": "/')" != "$copied" ]; then
  echo 'snuff: a package script has changed; run create-snuff-bins again'
  pnpm run test
  exit
fi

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

without_worktrees() { # Runs a command, adding the argument $1<folder>$2 for each worktree under this folder.
  before=$1 after=$2 && shift 2
  while IFS= read -r line; do
    case $line in "worktree $PWD"/*) set -- "$@" "$before\${line#"worktree $PWD"/}$after" ;; esac
  done <<LIST
$(git worktree list --porcelain)
LIST
  "$@"
}

measured() { # Runs the tests, and writes lcov to $SNUFF_COVERAGE when that is set.
  [ -n "\${SNUFF_COVERAGE:-}" ] || { "$@"; return; }
  report=$SNUFF_COVERAGE.d status=0
  "$@" --coverage.enabled --coverage.provider=v8 --coverage.reportsDirectory="$report" --coverage.reporter=lcovonly || status=$?
  [ ! -f "$report/lcov.info" ] || sed 's|^SF:\\([^/]\\)|SF:../../\\1|' "$report/lcov.info" >"$SNUFF_COVERAGE"
  rm -rf "$report"
  return "$status"
}

installed vitest
if [ "$1" = ./packages/core-web/ ]; then
  without_worktrees '--exclude=' '/**' measured vitest run --coverage.thresholds.lines=0 --coverage.thresholds.functions=0 --coverage.thresholds.branches=0 --coverage.thresholds.statements=0 --coverage.thresholds.100=false --coverage.thresholds.autoUpdate=false --passWithNoTests "$@"
else
  mode=run
  for path; do
    case \${path#./} in *[._-]test.*[jt]s|*[._-]spec.*[jt]s|*[._-]test.[jt]sx|*[._-]spec.[jt]sx) ;; *) mode=related ;; esac
  done
  files '*.[jt]s|*.[cm][jt]s|*.[jt]sx' 'fixtures/*|*/fixtures/*|*__fixtures__/*' "$@" |
    without_worktrees '--exclude=' '/**' measured xargs -0 -r vitest "$mode" --run --coverage.thresholds.lines=0 --coverage.thresholds.functions=0 --coverage.thresholds.branches=0 --coverage.thresholds.statements=0 --coverage.thresholds.100=false --coverage.thresholds.autoUpdate=false --passWithNoTests
fi

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core/bin/build 1`] = `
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

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}.."

command -v pnpm >/dev/null || { echo 'pnpm is not on PATH. Install it, then run this again' >&2 && exit 127; }
cd ../.. # One install serves the whole workspace.
if [ "\${1:-}" != --install ]; then
  lockfile=--no-frozen-lockfile
elif [ -f pnpm-lock.yaml ]; then
  lockfile=--frozen-lockfile
else
  lockfile=--no-lockfile
fi
pnpm install "$lockfile" --config.confirmModulesPurge=false

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core/bin/format 1`] = `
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

# The tool and its settings belong to the workspace's root, so it runs there.
[ $# -gt 0 ] || set -- ./
for path; do
  case $path in ./*) path=./packages/core/\${path#./} ;; esac
  shift && set -- "$@" "$path"
done
cd ../..

# The commands below stand in for these package scripts. Once one is edited, it runs as written.
copied='"format": "prettier --check ."'
if [ "$(grep -oE '"(pre|post)?(format)" *: *"([^"\\]|\\\\.)*"' package.json | sed 's/" *: *"/": "/')" != "$copied" ]; then
  echo 'snuff: a package script has changed; run create-snuff-bins again'
  pnpm run format
  exit
fi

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

installed prettier
files '*' '' "$@" |
  xargs -0 -r prettier --write --ignore-unknown --no-error-on-unmatched-pattern

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core/bin/lint 1`] = `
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

# The tool and its settings belong to the workspace's root, so it runs there.
[ $# -gt 0 ] || set -- ./
for path; do
  case $path in ./*) path=./packages/core/\${path#./} ;; esac
  shift && set -- "$@" "$path"
done
cd ../..

# The commands below stand in for these package scripts. Once one is edited, it runs as written.
copied='"lint": "eslint --fix --max-warnings 0 packages"'
if [ "$(grep -oE '"(pre|post)?(lint)" *: *"([^"\\]|\\\\.)*"' package.json | sed 's/" *: *"/": "/')" != "$copied" ]; then
  echo 'snuff: a package script has changed; run create-snuff-bins again'
  pnpm run lint
  exit
fi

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

installed eslint
files 'packages|packages/*' '' "$@" |
  xargs -0 -r eslint --max-warnings 0 --no-warn-ignored --no-error-on-unmatched-pattern

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core/bin/test 1`] = `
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

# The commands below stand in for these package scripts. Once one is edited, it runs as written.
copied='"test": "vitest --watch"'
if [ "$(grep -oE '"(pre|post)?(test)" *: *"([^"\\]|\\\\.)*"' package.json | sed 's/" *: *"/": "/')" != "$copied" ]; then
  echo 'snuff: a package script has changed; run create-snuff-bins again'
  pnpm run test
  exit
fi

PATH=$PWD/node_modules/.bin:$PWD/../../node_modules/.bin:$PATH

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
  report=$SNUFF_COVERAGE.d status=0
  "$@" --coverage.enabled --coverage.provider=v8 --coverage.reportsDirectory="$report" --coverage.reporter=lcovonly || status=$?
  [ ! -f "$report/lcov.info" ] || mv "$report/lcov.info" "$SNUFF_COVERAGE"
  rm -rf "$report"
  return "$status"
}

installed vitest
if [ $# -eq 0 ]; then
  measured vitest run --coverage.thresholds.lines=0 --coverage.thresholds.functions=0 --coverage.thresholds.branches=0 --coverage.thresholds.statements=0 --coverage.thresholds.100=false --coverage.thresholds.autoUpdate=false
else
  mode=run
  for path; do
    case \${path#./} in *[._-]test.*[jt]s|*[._-]spec.*[jt]s|*[._-]test.[jt]sx|*[._-]spec.[jt]sx) ;; *) mode=related ;; esac
  done
  files '*.[jt]s|*.[cm][jt]s|*.[jt]sx' 'fixtures/*|*/fixtures/*|*__fixtures__/*' "$@" |
    measured xargs -0 -r vitest "$mode" --run --coverage.thresholds.lines=0 --coverage.thresholds.functions=0 --coverage.thresholds.branches=0 --coverage.thresholds.statements=0 --coverage.thresholds.100=false --coverage.thresholds.autoUpdate=false --passWithNoTests
fi

`
