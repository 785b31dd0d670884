/** A workflow with one job, whose steps run these commands. An object is a whole step, and `job` has more keys for the job. */
export const workflow = (commands, job = {}) => ({
  '.github/workflows/ci.yml': {
    on: 'push',
    jobs: { ci: { 'runs-on': 'ubuntu-latest', ...job, steps: commands.map((run) => (run.run ? run : { run })) } },
  },
});
