# shellcheck shell=bash
# The other versions of Node, npm and git on which test/platform/versions.test.js runs the main job. Each is a folder
# under $OTHER_VERSIONS with a bin/ to put first on PATH.
export OTHER_VERSIONS=$TOOLS/versions

# other_version NAME PROGRAM CONDA_SPEC
other_version() {
  [ ! -x "$OTHER_VERSIONS/$1/bin/$2" ] || return 0
  micromamba create -q -y -p "$TOOLS/conda/$1" -c conda-forge "$3"
  mkdir -p "$OTHER_VERSIONS/$1/bin"
  for program in node npm npx git; do
    [ ! -x "$TOOLS/conda/$1/bin/$program" ] || ln -sf "$TOOLS/conda/$1/bin/$program" "$OTHER_VERSIONS/$1/bin/"
  done
}

for major in 20 22 24 26; do other_version "node-$major" node "nodejs=$major"; done
other_version git-2.24 git git=2.24
other_version git-2.25 git git=2.25
other_version git-2.30 git git=2.30
other_version git-newest git git

if [ ! -x "$OTHER_VERSIONS/npm-newest/bin/npm" ]; then
  PATH=$OTHER_VERSIONS/node-26/bin:$PATH npm install --global --prefix "$OTHER_VERSIONS/npm-newest" --no-audit --no-fund npm@latest
  ln -sf "$OTHER_VERSIONS/node-26/bin/node" "$OTHER_VERSIONS/npm-newest/bin/"
fi
ln -sf "$OTHER_VERSIONS/node-26/bin/node" "$TOOLS/bin/node-newest"
