import { spawnSync } from 'node:child_process';

/**
 * Options for a test that needs programs beyond Node and git: a visible skip where one is missing, and a failure
 * under `.ci/run`, which installs them all.
 */
export function needs(...programs) {
  const missing = programs.filter((name) => spawnSync('sh', ['-c', 'command -v "$1"', 'sh', name]).status !== 0);
  if (missing.length === 0) return {};
  if (process.env.REQUIRE_TOOLCHAINS) throw new Error(`not on PATH: ${missing.join(', ')}`);
  return { skip: `not on PATH: ${missing.join(', ')}` };
}

/** Another version of Node, npm or git from `.ci/toolchains/versions.sh`: a `PATH` that has it first, and a test's options. */
export function otherVersion(name, program) {
  const folder = `${process.env.OTHER_VERSIONS ?? '$OTHER_VERSIONS'}/${name}/bin`;
  return { PATH: `${folder}:${process.env.PATH}`, options: needs(`${folder}/${program}`) };
}
