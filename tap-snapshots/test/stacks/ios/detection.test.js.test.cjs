/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/stacks/ios/detection.test.js > TAP > the scripts > kit/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
set -eu
CDPATH='' cd -P -- "\${0%build}.."

command -v swift >/dev/null || { echo 'swift is not on PATH. Install Swift, then run this again' >&2 && exit 127; }
swift build

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > kit/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}.."

command -v swift >/dev/null || { echo 'swift is not on PATH. Install Swift, then run this again' >&2 && exit 127; }
# Locks what Package.swift now asks for. To move a package within its range: swift package update NAME
swift package resolve

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > kit/bin/format 1`] = `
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

command -v swift >/dev/null || { echo 'swift is not on PATH. Install Swift 6 or Xcode 16, then run this again' >&2 && exit 127; }

# Lists the files that match a pattern, under the given paths or in the whole app, that git does not ignore.
# shellcheck disable=SC2016 # the inner shell expands these
files() {
  pattern=$1
  shift
  { git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" || kill $$; } |
    xargs -0 sh -c 'for file; do case $file in
      .*/* | Pods/* | Carthage/* | DerivedData/*) ;;
      $0) [ ! -f "$file" ] || printf "./%s\\0" "$file" ;;
    esac; done' "$pattern"
}

files '*.swift' "$@" | xargs -0 -r swift format format --in-place --parallel

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > kit/bin/lint 1`] = `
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

command -v swift >/dev/null || { echo 'swift is not on PATH. Install Swift 6 or Xcode 16, then run this again' >&2 && exit 127; }

# Lists the files that match a pattern, under the given paths or in the whole app, that git does not ignore.
# shellcheck disable=SC2016 # the inner shell expands these
files() {
  pattern=$1
  shift
  { git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" || kill $$; } |
    xargs -0 sh -c 'for file; do case $file in
      .*/* | Pods/* | Carthage/* | DerivedData/*) ;;
      $0) [ ! -f "$file" ] || printf "./%s\\0" "$file" ;;
    esac; done' "$pattern"
}

files '*.swift' "$@" | xargs -0 -r swift format lint --strict --parallel

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > kit/bin/test 1`] = `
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

command -v swift >/dev/null || { echo 'swift is not on PATH. Install Swift, then run this again' >&2 && exit 127; }
grep -q testTarget Package.swift || { echo "snuff: no tests"; exit 0; }
# Any file of a module can affect any of its tests, so paths do not narrow the run.
swift test

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > mac/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
set -eu
CDPATH='' cd -P -- "\${0%build}.."

command -v xcodebuild >/dev/null || { echo 'xcodebuild is not on PATH. Install Xcode, then run this again' >&2 && exit 127; }
xcodebuild build -quiet -project Mac.xcodeproj -scheme Mac -derivedDataPath .build/xcode \\
  -destination platform=macOS CODE_SIGNING_ALLOWED=NO

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > mac/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}.."

command -v xcodebuild >/dev/null || { echo 'xcodebuild is not on PATH. Install Xcode, then run this again' >&2 && exit 127; }
xcodebuild -resolvePackageDependencies -quiet -project Mac.xcodeproj -scheme Mac -derivedDataPath .build/xcode

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > mac/bin/format 1`] = `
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

command -v swiftformat >/dev/null || { echo 'swiftformat is not on PATH. Install SwiftFormat, then run this again' >&2 && exit 127; }

# Lists the files that match a pattern, under the given paths or in the whole app, that git does not ignore.
# shellcheck disable=SC2016 # the inner shell expands these
files() {
  pattern=$1
  shift
  { git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" || kill $$; } |
    xargs -0 sh -c 'for file; do case $file in
      .*/* | Pods/* | Carthage/* | DerivedData/*) ;;
      $0) [ ! -f "$file" ] || printf "./%s\\0" "$file" ;;
    esac; done' "$pattern"
}

files '*.swift' "$@" | xargs -0 -r swiftformat --quiet

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > mac/bin/lint 1`] = `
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

echo "lint: nothing to do"

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > mac/bin/test 1`] = `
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

command -v xcodebuild >/dev/null || { echo 'xcodebuild is not on PATH. Install Xcode, then run this again' >&2 && exit 127; }

# Any file of a module can affect any of its tests, so paths do not narrow the run.
results=.build/tests.xcresult
mkdir -p .build && rm -rf "$results"
xcodebuild test -quiet -project Mac.xcodeproj -scheme Mac -derivedDataPath .build/xcode \\
  -destination platform=macOS CODE_SIGNING_ALLOWED=NO \\
  -enableCodeCoverage YES -resultBundlePath "$results"

if [ -n "\${SNUFF_COVERAGE-}" ]; then
  xcrun xccov view --archive "$results" >.build/coverage.txt
  awk '
    /^\\/.*:$/ { if (open++) print "end_of_record"; print "SF:" substr($0, 1, length($0) - 1) }
    /^ *[0-9]+: [0-9]/ { print "DA:" ($1 + 0) "," $2 }
    END { if (open) print "end_of_record"; else { print "xccov measured no file" >"/dev/stderr"; exit 1 } }
  ' .build/coverage.txt >"$SNUFF_COVERAGE"
fi

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > phone/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
set -eu
CDPATH='' cd -P -- "\${0%build}.."

command -v xcodebuild >/dev/null || { echo 'xcodebuild is not on PATH. Install Xcode, then run this again' >&2 && exit 127; }
xcodebuild build -quiet -workspace 'My Shop.xcworkspace' -scheme 'Shop Debug' -derivedDataPath .build/xcode \\
  -destination 'generic/platform=iOS Simulator'

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > phone/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
set -eu
CDPATH='' cd -P -- "\${0%dependencies}.."

command -v bundle >/dev/null || { echo 'bundle is not on PATH. Install Ruby, then run this again' >&2 && exit 127; }
bundle check >/dev/null || bundle install
bundle exec pod install
command -v xcodebuild >/dev/null || { echo 'xcodebuild is not on PATH. Install Xcode, then run this again' >&2 && exit 127; }
xcodebuild -resolvePackageDependencies -quiet -workspace 'My Shop.xcworkspace' -scheme 'Shop Debug' -derivedDataPath .build/xcode

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > phone/bin/format 1`] = `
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

echo "format: nothing to do"

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > phone/bin/lint 1`] = `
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

PATH=$PWD/Pods/SwiftLint:$PATH
command -v swiftlint >/dev/null || { echo 'swiftlint is not on PATH. Install SwiftLint, then run this again' >&2 && exit 127; }

# Lists the files that match a pattern, under the given paths or in the whole app, that git does not ignore.
# shellcheck disable=SC2016 # the inner shell expands these
files() {
  pattern=$1
  shift
  { git --literal-pathspecs ls-files -z --cached --others --exclude-standard -- "$@" || kill $$; } |
    xargs -0 sh -c 'for file; do case $file in
      .*/* | Pods/* | Carthage/* | DerivedData/*) ;;
      $0) [ ! -f "$file" ] || printf "./%s\\0" "$file" ;;
    esac; done' "$pattern"
}

# When it is given files, SwiftLint does not apply the included: and excluded: lists as usual.
# shellcheck disable=SC2016
in_scope='for file; do case \${file#./} in Generated/* | */Generated/* | Shop/R.swift) ;; Shop/* | "Shop Kit"/*) printf "%s\\0" "$file" ;; esac; done'
files '*.swift' "$@" | xargs -0 sh -c "$in_scope" sh | xargs -0 -r swiftlint lint --quiet --force-exclude

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > phone/bin/test 1`] = `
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

command -v xcodebuild >/dev/null || { echo 'xcodebuild is not on PATH. Install Xcode, then run this again' >&2 && exit 127; }
# Set SIMULATOR to a device's id to choose another.
simulator=\${SIMULATOR:-$(xcrun simctl list devices available | grep 'iPhone' | grep -oE '[0-9A-F-]{36}' | tail -n 1)}
[ -n "$simulator" ] || { echo "no iPhone simulator. Add one in Xcode, then run this again" >&2; exit 1; }

# Any file of a module can affect any of its tests, so paths do not narrow the run.
results=.build/tests.xcresult
mkdir -p .build && rm -rf "$results"
xcodebuild test -quiet -workspace 'My Shop.xcworkspace' -scheme 'Shop Debug' -derivedDataPath .build/xcode \\
  -destination "id=$simulator" \\
  -skip-testing:ShopUITests -enableCodeCoverage YES -resultBundlePath "$results"

if [ -n "\${SNUFF_COVERAGE-}" ]; then
  xcrun xccov view --archive "$results" >.build/coverage.txt
  awk '
    /^\\/.*:$/ { if (open++) print "end_of_record"; print "SF:" substr($0, 1, length($0) - 1) }
    /^ *[0-9]+: [0-9]/ { print "DA:" ($1 + 0) "," $2 }
    END { if (open) print "end_of_record"; else { print "xccov measured no file" >"/dev/stderr"; exit 1 } }
  ' .build/coverage.txt >"$SNUFF_COVERAGE"
fi

`
