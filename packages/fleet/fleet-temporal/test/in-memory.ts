import type { Sdk, WorkerSettings } from '../src/binding';
import { ACTIVITY_OPTIONS, gatherPage, type Ending, type Plan, type Ticket } from '../src/workflow';

/** Runs the real workflow and worker with no server between them. tools/system has the real one. */
export function inMemorySdk() {
  const state = {
    history: [] as object[],
    pages: 0,
    beats: 0,
    isRunning: false,
    ids: [] as string[],
  };
  let worker: WorkerSettings | undefined;
  let answer: ((seen: number) => Ending[]) | undefined;
  let take = (_seen: number) => {};
  let wake = () => {};

  async function perform(ticket: Ticket) {
    for (let number = 1; number <= ACTIVITY_OPTIONS.retry.maximumAttempts; number++) {
      const attempt = { number, heartbeat: () => void state.beats++ };
      const receipt = await worker?.perform(ticket, attempt).catch(() => undefined);
      state.history.push({ ticket, receipt });
      if (receipt) return receipt;
    }
    return undefined;
  }

  function runPage(plan: Plan): Promise<void> {
    state.pages++;
    state.history.push(plan);
    return gatherPage(plan, {
      perform,
      onQuery: (handler) => (answer = handler),
      onAcknowledged: (handler) => (take = handler),
      waitFor: (condition) =>
        new Promise((resolve) => (wake = () => void (condition() && resolve(true)))()),
      continueAsNew: runPage,
    });
  }

  const sdk: Sdk = {
    protocol: 1,
    connect: async (_server, id) => ({
      async start(plan) {
        state.ids.push(id);
        state.isRunning = true;
        if (worker) void runPage(plan).then(() => (state.isRunning = false));
      },
      isRunning: async () => state.isRunning,
      endingsAfter: async (seen) => answer?.(seen),
      acknowledge: async (seen) => (take(seen), wake()),
      terminate: async () => void (state.isRunning = false),
      close: async () => {},
    }),
    async openWorker(_server, settings) {
      worker = settings;
      return { run: async (until) => void (await until) };
    },
  };
  return { sdk, state };
}
