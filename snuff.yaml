# yaml-language-server: $schema=bin/_runtime/schema
# Written by create-snuff-bins (440cd20a). Your edits are kept.

# The folders that bin/ci checks. Each may also have untested, inputs, needs,
# env, tools, lock and timeout. Coverage is a percentage, changed-lines or off.
apps:
  .:
    stack: typescript
    coverage: off # the tests drive the built commands, in other processes
    timeout: 3600 # with every toolchain installed, the tests compile Rust, Go and Swift

# create-snuff-bins uses only the tools that each app has.
newTools: false
