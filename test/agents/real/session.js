// Runs one prompt through a harness, and prints what happened as JSON. Start it in a network namespace of its own.
import { json } from 'node:stream/consumers';
import { Repo } from '../../support/repo.js';
import { HARNESSES } from './harnesses.js';
import { serveModel } from './model.js';

const { name, root, home, cwd, steps, subagentSteps, env } = await json(process.stdin);
const { url, heard } = await serveModel(steps, subagentSteps);
const { program, start } = HARNESSES[name];
const started = start(url, root);
new Repo(home, home).write({ '.keep': '', ...started.files });
const repo = new Repo(root, home);
// Nothing of this machine's settings or keys reaches the harness.
repo.env = { ...env, ...started.env, HOME: home, PWD: repo.path(cwd ?? '.') };
const child = repo.start(program, [...started.args, 'Do the task'], { cwd });
setTimeout(() => child.kill('SIGKILL'), 300_000);
const result = await child.done;
process.stdout.write(JSON.stringify({ ...result, heard }), () => process.exit());
