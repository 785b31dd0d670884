// Prints the fingerprint of each app of the repo in the current folder. No command shows them.
import { loadSource } from '../../scripts/load-source.js';

const { requireRepo, openWorkspace } = loadSource('runtime/git/repo.ts', 'runtime/fingerprint/workspace.ts');
const { project, view } = await openWorkspace(requireRepo(process.cwd()));
const fingerprints = {};
for (const { dir, inputs } of project.apps) fingerprints[dir] = (await view.fingerprint(inputs)).id;
view.saveMemos();
console.log(JSON.stringify(fingerprints));
