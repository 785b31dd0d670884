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
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
leave_out admin
package_script typecheck build --manager=yarn --gradual # From package.json; with neither, node --check.

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > bin/_root/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
package_install yarn

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > bin/_root/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
leave_out admin
package_script format --manager=yarn --gradual "$@" # From package.json; with none, the formatter that is set up.

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > bin/_root/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
leave_out admin
package_script lint --manager=yarn --gradual "$@" # From package.json; with none, the linter that is set up.

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > bin/_root/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use javascript
leave_out admin
package_script test --manager=yarn "$@" # From package.json; with none, the runner that is set up.

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core-web/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script typecheck build --manager=pnpm --workspace=../.. --gradual # From package.json; with neither, node --check.

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core-web/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_install --workspace=../.. pnpm

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core-web/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script format --manager=pnpm --workspace=../.. "$@" # From package.json; with none, the formatter that is set up.

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core-web/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script lint --manager=pnpm --workspace=../.. --gradual "$@" # From package.json; with none, the linter that is set up.

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core-web/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script test --manager=pnpm --workspace=../.. "$@" # From package.json; with none, the runner that is set up.

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script typecheck build --manager=pnpm --workspace=../.. --gradual # From package.json; with neither, node --check.

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_install --workspace=../.. pnpm

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script format --manager=pnpm --workspace=../.. "$@" # From package.json; with none, the formatter that is set up.

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script lint --manager=pnpm --workspace=../.. --gradual "$@" # From package.json; with none, the linter that is set up.

`

exports[`test/stacks/javascript/own-tools.test.js > TAP > the scripts > packages/core/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../../bin/_lib/step.sh"
use javascript
package_script test --manager=pnpm --workspace=../.. "$@" # From package.json; with none, the runner that is set up.

`
