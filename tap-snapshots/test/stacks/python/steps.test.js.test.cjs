/* IMPORTANT
 * This snapshot file is auto-generated, but designed for humans.
 * It should be checked into source control and tracked carefully.
 * Re-generate by setting TAP_SNAPSHOT=1 and running tests.
 * Make sure to inspect the output below.  Do not ignore changes!
 */
'use strict'
exports[`test/stacks/python/steps.test.js > TAP > the scripts > api/bin/build 1`] = `
#!/bin/sh
# Prove that this app builds.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
each_file '*.py' .venv/bin/python -m compileall -q -f --invalidation-mode checked-hash

`

exports[`test/stacks/python/steps.test.js > TAP > the scripts > api/bin/dependencies 1`] = `
#!/bin/sh
# Refresh the lockfile and install it. With --install, only install what is locked.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use python
uv_sync

`

exports[`test/stacks/python/steps.test.js > TAP > the scripts > api/bin/format 1`] = `
#!/bin/sh
# Format this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
each_file '*.py' '*.pyi' .venv/bin/ruff format --force-exclude --no-cache -- "$@"

`

exports[`test/stacks/python/steps.test.js > TAP > the scripts > api/bin/lint 1`] = `
#!/bin/sh
# Lint this app, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
each_file '*.py' '*.pyi' .venv/bin/ruff check --force-exclude --no-cache --no-fix -- "$@"

`

exports[`test/stacks/python/steps.test.js > TAP > the scripts > api/bin/test 1`] = `
#!/bin/sh
# Run this app's tests, or only the paths given.
# shellcheck source=/dev/null
. "$(dirname "$0")/../../bin/_lib/step.sh"
use python
python_test --meter pytest-cov pytest -- "$@"

`
