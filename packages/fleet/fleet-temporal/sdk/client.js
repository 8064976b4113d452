const { Client, Connection } = require('@temporalio/client');

const DEADLINE_MS = 10_000;

/** @type {import('../src/binding').Sdk['connect']} */
exports.connect = async ({ address, namespace, taskQueue, tls, apiKey }, workflowId) => {
  const connection = await Connection.connect({ address, tls, apiKey, connectTimeout: 5000 });
  // The default identity would put this machine's name in the history.
  const { workflow } = new Client({ connection, namespace, identity: `gather-${process.pid}` });
  const handle = workflow.getHandle(workflowId);
  /** @type {<Value>(call: () => Promise<Value>) => Promise<Value>} */
  const timed = (call) => connection.withDeadline(Date.now() + DEADLINE_MS, call);
  return {
    async start(plan) {
      await timed(() =>
        workflow.start('gatherV1', {
          workflowId,
          taskQueue,
          args: [plan],
          workflowIdConflictPolicy: 'TERMINATE_EXISTING',
        }),
      );
    },
    async isRunning() {
      const { status } = await timed(() => handle.describe());
      return status.name === 'RUNNING' || status.name === 'CONTINUED_AS_NEW';
    },
    // A fault of the server itself is reported by the next `isRunning`.
    endingsAfter: (seen) => timed(() => handle.query('endings', seen)).catch(() => undefined),
    acknowledge: (seen) => timed(() => handle.signal('acknowledge', seen)),
    terminate: async () => void (await timed(() => handle.terminate())),
    close: () => connection.close(),
  };
};
