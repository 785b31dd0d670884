# shellcheck shell=bash
# The tests run on the oldest Node that we support. One of them also runs the runtime on a new one.
if [ ! -x "$TOOLS/bin/node-newest" ]; then
  micromamba create -q -y -p "$TOOLS/conda/node-newest" -c conda-forge 'nodejs>=26'
  ln -sf "$TOOLS/conda/node-newest/bin/node" "$TOOLS/bin/node-newest"
fi
