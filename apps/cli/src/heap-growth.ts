const LARGE_BYTES = 256 * 2 ** 20;
const CHECK_EVERY_MS = 250;

/**
 * V8 lets its heap grow to four times what is alive before it collects. That is quick, and too much
 * for a huge repository. Setting a flag also makes V8 turn down our bytecode, so it waits until the
 * process is large.
 */
export function limitHeapGrowth(): void {
  const timer = setInterval(() => {
    if (process.memoryUsage.rss() < LARGE_BYTES) return;
    clearInterval(timer);
    void import('node:v8').then((v8) => v8.setFlagsFromString('--heap-growing-percent=20'));
  }, CHECK_EVERY_MS).unref();
}
