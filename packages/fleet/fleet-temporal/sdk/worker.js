const { ApplicationFailure, Context } = require('@temporalio/activity');
const { DefaultLogger, NativeConnection, Runtime, Worker } = require('@temporalio/worker');

/** @param {import('../src/binding').WorkerSettings} settings */
function activitiesOf(settings) {
  return {
    /** @param {import('../src/workflow').Ticket} ticket */
    async gatherOne(ticket) {
      const context = Context.current();
      try {
        const heartbeat = () => context.heartbeat();
        return await settings.perform(ticket, { number: context.info.attempt, heartbeat });
      } catch {
        // A failure's message and stack would be kept in the history, with their names and paths.
        const failure = ApplicationFailure.retryable("see the worker's output");
        throw Object.assign(failure, { stack: '' });
      }
    },
  };
}

/** @type {import('../src/binding').Sdk['openWorker']} */
exports.openWorker = async ({ address, namespace, taskQueue, tls, apiKey }, settings) => {
  Runtime.install({
    shutdownSignals: [],
    logger: new DefaultLogger('ERROR', ({ message }) => settings.warn(`Temporal: ${message}`)),
    telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} } },
  });
  const connection = await NativeConnection.connect({ address, tls, apiKey });
  const worker = await Worker.create({
    connection,
    namespace,
    taskQueue,
    identity: `worker-${process.pid}`,
    workflowsPath: require.resolve('./workflow.mjs'),
    activities: activitiesOf(settings),
    maxConcurrentActivityTaskExecutions: settings.slots,
    maxHeartbeatThrottleInterval: 4000,
    // How long the workflow waits for a dead worker before another takes it over.
    stickyQueueScheduleToStartTimeout: 3000,
  });
  return {
    async run(until) {
      const running = worker.run();
      await Promise.race([running, until]);
      if (worker.getState() === 'RUNNING') worker.shutdown();
      await running;
      await connection.close();
    },
  };
};
