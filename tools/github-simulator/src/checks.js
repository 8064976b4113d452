// A commit's checks as GitHub lists them: every run, superseded or not.
const { GraphQLError } = require('graphql');

const FAILED = ['FAILURE', 'CANCELLED', 'TIMED_OUT', 'ACTION_REQUIRED', 'STARTUP_FAILURE'];

/** What a token is told of a field that `world.forbidden` lists. */
function guarded(world, field, value) {
  return () => {
    if (!world.forbidden.includes(field)) return value;
    throw new GraphQLError('Resource not accessible by personal access token', {
      extensions: { type: 'FORBIDDEN' },
    });
  };
}

/** The state that GitHub sums a pull request's checks up as, or null if it has none. */
function rollupStateOf({ checks, checkRuns }) {
  if (!checkRuns) return checks;
  if (checkRuns.some(({ conclusion }) => FAILED.includes(conclusion))) return 'FAILURE';
  return checkRuns.some(({ conclusion }) => conclusion === null) ? 'PENDING' : 'SUCCESS';
}

/** Unless a test says otherwise, runs are of one workflow, each in a suite of its own, oldest first. */
function checkRunOf(world, run) {
  const { name, conclusion, app = 'github-actions', workflow = 'ci', event = 'pull_request' } = run;
  if (!world.jobs.includes(run)) world.jobs.push(run);
  const id = world.jobs.indexOf(run) + 1;
  const workflowRun = app === 'github-actions' ? { event, workflow: { id: workflow } } : null;
  return {
    __typename: 'CheckRun',
    databaseId: id,
    name: guarded(world, 'checkRuns', name),
    conclusion,
    title: null,
    summary: run.summary ?? null,
    checkSuite: {
      id: String(run.suite ?? `suite-${id}`),
      app: { slug: app },
      workflowRun: guarded(world, 'workflowRun', workflowRun),
    },
  };
}

function rollupOf(world, { checks = null, checkRuns }) {
  const state = rollupStateOf({ checks, checkRuns });
  const contexts = checkRuns?.map((run) => checkRunOf(world, run)) ?? [
    { __typename: 'StatusContext', context: 'test', state, description: null },
  ];
  return guarded(world, 'statusCheckRollup', state === null ? null : { state, contexts });
}

/** Answers `GET /repos/…/actions/jobs/<id>/logs`. */
function jobLog(world, path) {
  const job = world.jobs[Number(/\/actions\/jobs\/(\d+)\/logs$/.exec(path)?.[1]) - 1];
  if (world.forbidden.includes('logs')) return { status: 403, headers: {}, body: '{}' };
  if (job?.log === undefined) return { status: job ? 410 : 404, headers: {}, body: '{}' };
  return { status: 200, headers: { 'content-type': 'text/plain' }, body: job.log };
}

module.exports = { guarded, jobLog, rollupOf, rollupStateOf };
