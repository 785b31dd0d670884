function naturalOrder(one: string, other: string): number {
  return one.localeCompare(other, 'en', { numeric: true });
}

/** Negative when `one` is the older. A prerelease comes before its release. */
export function compareVersions(one: string, other: string): number {
  const [[release = '', tag], [otherRelease = '', otherTag]] = [one.split(/-(.*)/), other.split(/-(.*)/)];
  return (
    naturalOrder(release, otherRelease) ||
    (tag && otherTag ? naturalOrder(tag, otherTag) : Number(!tag) - Number(!otherTag))
  );
}
