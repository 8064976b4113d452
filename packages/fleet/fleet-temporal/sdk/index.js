/** @type {import('../src/binding').Sdk} */
module.exports = {
  protocol: 1,
  // Each on demand, as a gather has no use for the worker's native code.
  connect: (server, workflowId) => require('./client').connect(server, workflowId),
  openWorker: (server, settings) => require('./worker').openWorker(server, settings),
};
