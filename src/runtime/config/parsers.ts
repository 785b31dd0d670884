// Everything that needs a parser. It is a file of its own in the runtime, loaded only through `import()`.
export { parse as parseDotenv } from 'dotenv';
export { openLockfile } from '../lockfiles/open-lockfile.js';
export { loadProject } from './load-project.js';
export { parseData } from './parse-data.js';
export { readManifest } from './read-manifest.js';
export { readStopSettings } from './read-stop-settings.js';
export { openRepoFiles, readText } from './repo-files.js';
export { seedGates } from './seed-gates.js';
export { seededManifest } from './seeded-manifest.js';
export { findUnlisted } from './unlisted-projects.js';
