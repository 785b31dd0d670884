import { stringify } from 'yaml';
import { makeRepo } from '../support/repo.js';

/** A workflow for pull requests. A job may be a list of steps, and a step the text of its `run:`. */
export function workflow(jobs, rest = {}) {
  const stepOf = (step) => (typeof step === 'string' ? { run: step } : step);
  const jobOf = (job) => (job.uses ? job : { 'runs-on': 'ubuntu-latest', ...job, steps: job.steps.map(stepOf) });
  const entries = Object.entries(jobs).map(([name, job]) => [name, jobOf(Array.isArray(job) ? { steps: job } : job)]);
  return stringify({ on: ['pull_request'], ...rest, jobs: Object.fromEntries(entries) });
}

export const ci = (jobs, rest) => ({ '.github/workflows/ci.yml': workflow(jobs, rest) });

/** An app that has no part in the checks under test. */
export const APP = { 'app/package.json': { name: 'app' }, 'app/index.js': 'export const one = 1;\n' };

export function committedRepo(t, files) {
  return makeRepo(t, { ...APP, ...files }).commit('Start');
}

export function planOf(repo) {
  const result = repo.generate(['--dry-run', '--json', '--no-new-tools']);
  if (result.status !== 0) throw new Error(result.output);
  return JSON.parse(result.stdout);
}

/** By command: `gate`, `step lint`, or the reason why it is not checked. */
export function fatesOf(t, files) {
  const told = (fate) => fate.why ?? (fate.becomes === 'step' ? `step ${fate.step}` : 'gate');
  return Object.fromEntries(planOf(committedRepo(t, files)).checks.map((fate) => [fate.command, told(fate)]));
}
