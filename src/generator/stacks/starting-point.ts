/** The first line of the settings that we write for a tool that we add. They do not make it the repo's own. */
export const STARTING_POINT = '# A starting point from create-snuff-bins.';

export function isStartingPoint(config: string | undefined): boolean {
  return config?.startsWith(STARTING_POINT) ?? false;
}
