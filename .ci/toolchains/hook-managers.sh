# shellcheck shell=bash
conda_install lefthook pre-commit
if [ ! -x "$TOOLS/bin/husky" ]; then
  npm install --prefix "$TOOLS/husky" --no-audit --no-fund husky@9
  ln -sf "$TOOLS/husky/node_modules/.bin/husky" "$TOOLS/bin/husky"
fi
