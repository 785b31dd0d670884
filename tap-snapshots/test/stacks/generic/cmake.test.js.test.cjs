/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/stacks/generic/cmake.test.js > TAP > a CMake project > calc/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
need cmake CMake
cmake -S . -B .build/cmake '-DFROM_CI=ON'
cmake --build .build/cmake

`

exports[`test/stacks/generic/cmake.test.js > TAP > a CMake project > calc/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
echo 'Nothing to do.'

`

exports[`test/stacks/generic/cmake.test.js > TAP > a CMake project > calc/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
echo 'Nothing to do.'

`

exports[`test/stacks/generic/cmake.test.js > TAP > a CMake project > calc/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
echo 'Nothing to do.'

`

exports[`test/stacks/generic/cmake.test.js > TAP > a CMake project > calc/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
need cmake CMake
cmake -S . -B .build/cmake '-DFROM_CI=ON'
cmake --build .build/cmake
with_flags ctest --test-dir .build/cmake --output-on-failure

`
