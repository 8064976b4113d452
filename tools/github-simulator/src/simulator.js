const { join } = require('node:path');
const { jobLog } = require('./checks');
const { execute } = require('./execute');
const { mutationsOf } = require('./mutations');
const { queriesOf } = require('./queries');
const { Repository } = require('./repository');
const { serve } = require('./server');

const BAD_GATEWAY = {
  status: 502,
  headers: { 'content-type': 'text/html' },
  body: '<h1>Bad gateway</h1>',
};

const exhausted = (seconds, now) => ({
  'x-ratelimit-remaining': '0',
  'x-ratelimit-reset': String(Math.floor(now / 1000) + seconds),
});

function refusalFor({ fault, seconds }, now) {
  if (fault === 'bad_gateway') return BAD_GATEWAY;
  if (fault === 'secondary_limit') {
    const headers = seconds === undefined ? {} : { 'retry-after': String(seconds) };
    return {
      status: 403,
      headers,
      body: JSON.stringify({ message: 'You have exceeded a secondary rate limit.' }),
    };
  }
  if (fault !== 'rate_limit') return undefined;
  return {
    status: 200,
    headers: exhausted(seconds, now),
    body: JSON.stringify({
      errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }],
    }),
  };
}

/** A GitHub whose bare repositories are in `folder`. Its `clock` skips ahead instead of sleeping. */
function createSimulator(folder, { viewer = 'me', host = 'github.localhost' } = {}) {
  let skippedMs = 0;
  const remotes = join(folder, 'remotes');
  const injections = [];
  const world = {
    host,
    viewer,
    remotes,
    repositories: [],
    members: {},
    /** The logins and `org/team`s that a review can be requested from. */
    users: [],
    teams: [],
    /** What the token may not read: `statusCheckRollup`, `checkRuns`, `checkSuites`, `workflowRun`, `logs`. */
    forbidden: [],
    jobs: [],
    /** Every request, and every mutation that took effect. */
    requests: [],
    changes: [],
    now: () => Date.now() + skippedMs,
    clock: { now: () => world.now(), sleep: async (ms) => void (skippedMs += ms) },
    gitEnv: {
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: `url.file://${remotes}/.insteadOf`,
      GIT_CONFIG_VALUE_0: `https://${host}/`,
    },
    addRepository(slug, options) {
      world.repositories.push(new Repository(world, slug, options));
      return world.repositories.at(-1);
    },
    pullWith: (id) =>
      world.repositories.flatMap(({ pulls }) => pulls).find((pull) => pull.id === id),
    mutationsSent: () => world.requests.filter(({ query }) => query.startsWith('mutation')),
    /** Applies to the next `times` requests whose query matches `when`, and whose variables match `about`. */
    inject: (injection) => void injections.push({ when: /./, about: /^/, times: 1, ...injection }),
    /** Drops the injections that have not been used. */
    calm: () => void injections.splice(0),
    async transport(request) {
      world.requests.push({ ...request, at: world.now() });
      const injection =
        injections.find(
          ({ when, about, times }) =>
            times > 0 && when.test(request.query) && about.test(JSON.stringify(request.variables)),
        ) ?? {};
      injection.times -= 1;
      await injection.before?.();
      const refusal = refusalFor(injection, world.now());
      if (refusal) return refusal;
      const failsAt = (field, source) =>
        injection.fault === 'partial' &&
        field === injection.field &&
        (injection.of?.(source) ?? true);
      const result = execute(
        request,
        { ...queriesOf(world), ...mutationsOf(world) },
        { failsAt, capacity: injection.capacity },
      );
      await injection.after?.();
      if (injection.fault === 'lost_reply') return BAD_GATEWAY;
      return {
        status: 200,
        headers:
          injection.fault === 'last_point'
            ? exhausted(injection.seconds, world.now())
            : { 'x-ratelimit-remaining': '4999' },
        body: JSON.stringify(result),
      };
    },
    download: async (path) => jobLog(world, path),
    serve: (options) => serve(world, options),
  };
  return world;
}

module.exports = { createSimulator };
