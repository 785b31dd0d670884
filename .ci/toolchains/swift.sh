# shellcheck shell=bash
# Debian 12 has no Swift 6, so it comes from Debian 13, in a chroot.
swift_root=$TOOLS/swift-root
if [ ! -e "$swift_root/.complete" ]; then
  apt_install debootstrap debian-archive-keyring
  apt-get update -qq
  # shellcheck disable=SC2016 # apt expands the field
  debian_mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  rm -rf --one-file-system "$swift_root"
  # In a mount namespace of its own, so that an interrupt leaves nothing mounted.
  unshare --mount debootstrap --variant=minbase trixie "$swift_root" "$debian_mirror" | tail -n 5
  DEBIAN_FRONTEND=noninteractive chroot "$swift_root" \
    apt-get install -qq -y --no-install-recommends swiftlang swiftlang-dev libc6-dev libstdc++-14-dev git >/dev/null
  touch "$swift_root/.complete"
fi
install -m 755 .ci/swift-in-chroot "$TOOLS/bin/swift"
