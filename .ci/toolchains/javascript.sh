# shellcheck shell=sh
# The package managers that the TypeScript and JavaScript tests drive. Sourced with $TOOLS set to a folder to install in.

if [ ! -x "$TOOLS/javascript/node_modules/.bin/yarn" ]; then
  mkdir -p "$TOOLS/javascript"
  # Both generations of Yarn name their program `yarn`, so the later one is kept off PATH.
  npm install --prefix "$TOOLS/javascript/berry" --no-audit --no-fund @yarnpkg/cli-dist@4
  npm install --prefix "$TOOLS/javascript" --no-audit --no-fund bun@1 pnpm@10 yarn@1
  ln -sf ../../berry/node_modules/.bin/yarn "$TOOLS/javascript/node_modules/.bin/yarn-berry"
fi
PATH="$TOOLS/javascript/node_modules/.bin:$PATH"
export PATH
