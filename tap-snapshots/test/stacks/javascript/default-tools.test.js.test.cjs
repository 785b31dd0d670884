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
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script typecheck build --gradual # From package.json; with neither, node --check.

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > bin/_root/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_install npm

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > bin/_root/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script format --gradual "$@" # From package.json; with none, the formatter that is set up.

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > bin/_root/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script lint --gradual "$@" # From package.json; with none, the linter that is set up.

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > bin/_root/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script test "$@" # From package.json; with none, the runner that is set up.

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > web/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script typecheck build --typescript --manager=bun --gradual # From package.json; with neither, tsc.

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > web/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_install bun

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > web/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script format --typescript --manager=bun --gradual "$@" # From package.json; with none, the formatter that is set up.

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > web/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script lint --typescript --manager=bun --gradual "$@" # From package.json; with none, the linter that is set up.

`

exports[`test/stacks/javascript/default-tools.test.js > TAP > the scripts > web/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script test --typescript --manager=bun "$@" # From package.json; with none, the runner that is set up.

`
