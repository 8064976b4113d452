const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The first signal aborts `work`, with its name as the reason. A second ends the process. */
export async function catchingSignal<Value>(
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  const stopListening = (): void => SIGNALS.forEach((name) => process.off(name, abort));
  function abort(name: NodeJS.Signals): void {
    stopListening();
    controller.abort(name);
  }
  for (const name of SIGNALS) process.on(name, abort);
  try {
    return await work(controller.signal);
  } finally {
    stopListening();
  }
}
