# shellcheck shell=bash
# Installers for the scripts in toolchains/. Each does nothing when its work is already done.

# apt_install PACKAGE...
apt_install() {
  local missing=() package
  for package; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

# conda_install PROGRAM... links each conda-forge program into $TOOLS/bin, leaving its libraries' programs off PATH.
conda_install() {
  local program
  for program; do
    [ ! -x "$TOOLS/bin/$program" ] || continue
    micromamba create -q -y -p "$TOOLS/conda/$program" -c conda-forge "$program"
    ln -sf "$TOOLS/conda/$program/bin/$program" "$TOOLS/bin/$program"
  done
}
