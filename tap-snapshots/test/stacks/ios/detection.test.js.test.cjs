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
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
need swift Swift
with_flags swift build

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > kit/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
need swift Swift
# Locks what Package.swift now asks for. To move a package within its range: swift package update NAME
swift package resolve

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > kit/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
each_changed_file '*.swift' '!.*/*' '!Pods' '!Carthage' '!DerivedData' swift format format --in-place --parallel -- "$@"

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > kit/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
new_findings each_changed_file '*.swift' '!.*/*' '!Pods' '!Carthage' '!DerivedData' swift format lint --strict --parallel -- "$@"

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > kit/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
need swift Swift
# Any file of a module can affect any of its tests, so paths do not narrow the run.
if grep -q testTarget Package.swift; then with_flags swift test; else echo 'snuff: no tests'; fi

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > mac/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
need xcodebuild Xcode
with_flags xcodebuild build -quiet -project Mac.xcodeproj -scheme Mac -derivedDataPath .build/xcode \\
  -destination platform=macOS CODE_SIGNING_ALLOWED=NO

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > mac/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
need xcodebuild Xcode
xcodebuild -resolvePackageDependencies -quiet -project Mac.xcodeproj -scheme Mac -derivedDataPath .build/xcode

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > mac/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
each_file '*.swift' '!.*/*' '!Pods' '!Carthage' '!DerivedData' swiftformat --quiet -- "$@"

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > mac/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
echo 'Nothing to do: this app has no Swift linter.'

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > mac/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use ios
# Any file of a module can affect any of its tests, so paths do not narrow the run.
xcode_test Mac -quiet -project Mac.xcodeproj -scheme Mac -derivedDataPath .build/xcode

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > phone/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
need xcodebuild Xcode
with_flags xcodebuild build -quiet -workspace 'My Shop.xcworkspace' -scheme 'Shop Debug' -derivedDataPath .build/xcode \\
  -destination 'generic/platform=iOS Simulator'

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > phone/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use ruby
need xcodebuild Xcode
need_gems cocoapods
bundle exec pod install
xcodebuild -resolvePackageDependencies -quiet -workspace 'My Shop.xcworkspace' -scheme 'Shop Debug' -derivedDataPath .build/xcode

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > phone/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
echo 'Nothing to do: this app has no Swift formatter.'

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > phone/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
each_file 'Shop/*.swift' 'Shop Kit/*.swift' '!Generated' '!*/Generated' '!Shop/R.swift' '!.*/*' '!Pods' '!Carthage' '!DerivedData' Pods/SwiftLint/swiftlint lint --quiet --force-exclude -- "$@"

`

exports[`test/stacks/ios/detection.test.js > TAP > the scripts > phone/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use ios
# Any file of a module can affect any of its tests, so paths do not narrow the run.
xcode_test iPhone -quiet -workspace 'My Shop.xcworkspace' -scheme 'Shop Debug' -derivedDataPath .build/xcode -skip-testing:ShopUITests

`
