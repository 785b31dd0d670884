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
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script typecheck build --gradual --no-new-tools # From package.json; with neither, node --check.

`

exports[`test/stacks/javascript/no-new-tools.test.js > TAP > with only Node, an app is checked, tested and measured > it's (an) $app/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_install npm

`

exports[`test/stacks/javascript/no-new-tools.test.js > TAP > with only Node, an app is checked, tested and measured > it's (an) $app/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script format --gradual --no-new-tools "$@" # From package.json; with none, the formatter that is set up.

`

exports[`test/stacks/javascript/no-new-tools.test.js > TAP > with only Node, an app is checked, tested and measured > it's (an) $app/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script lint --gradual --no-new-tools "$@" # From package.json; with none, the linter that is set up.

`

exports[`test/stacks/javascript/no-new-tools.test.js > TAP > with only Node, an app is checked, tested and measured > it's (an) $app/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_script test --no-new-tools "$@" # From package.json; with none, the runner that is set up.

`
