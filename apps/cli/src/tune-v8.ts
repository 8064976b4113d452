import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { changeFlag, type Flag } from './v8-flags';

const LARGE_BYTES = 256 * 2 ** 20;
const CHECK_EVERY_MS = 250;
const MANY_READS = 'codegenie:many-reads';

/** V8 lets its heap grow to four times what is alive, which is too much for a huge repository. */
const SLOW_GROWTH: Flag = { name: 'heap-growing-percent', value: 20, initial: 0 };

/**
 * Has a function run 15 times as long before it is optimized. A gather is over before most of that
 * work pays, and it would be a third of its CPU time. These are the V8s of Node 20 and 22: later
 * ones have a cheaper optimizer to start with.
 */
function lateOptimization(v8Version: string): Flag | undefined {
  if (v8Version.startsWith('11.3.'))
    return { name: 'interrupt-budget', value: 1_000_000, initial: 67_584 };
  if (v8Version.startsWith('12.4.'))
    return { name: 'invocation-count-for-turbofan', value: 45_000, initial: 3000 };
  return undefined;
}

/**
 * One small file is enough for V8 to optimize tree-sitter's parser, which takes longer than the rest
 * of the command, and a process cannot end before that does. A child parses anything large.
 */
function lateWasmOptimization(v8Version: string): Flag | undefined {
  if (!v8Version.startsWith('11.3.')) return undefined;
  return { name: 'wasm-tiering-budget', value: 1_000_000_000, initial: 1_800_000 };
}

/** A first run fills its heap with what stays alive, so collecting early is wasted. A short run would only pay for the memory. */
function forLongRun(v8Version: string): Flag[] {
  if (!v8Version.startsWith('11.3.')) return [];
  return [
    { name: 'semi-space-growth-factor', value: 16, initial: 2 },
    { ...SLOW_GROWTH, value: 400 },
  ];
}

/** V8's defaults suit a server. These suit a command, and are set only once they matter. */
export function tuneV8(v8Version: string = process.versions.v8): void {
  const late = lateOptimization(v8Version);
  // The first wait, mostly for git, is before any loop is hot. `--version` has none, and is spared loading `node:v8`.
  if (late) setTimeout(() => void changeFlag(late)).unref();
  const lateWasm = lateWasmOptimization(v8Version);
  if (lateWasm) subscribe('codegenie:tree-sitter', () => void changeFlag(lateWasm));
  function onManyReads(): void {
    unsubscribe(MANY_READS, onManyReads);
    for (const flag of forLongRun(v8Version)) void changeFlag(flag);
  }
  subscribe(MANY_READS, onManyReads);
  const timer = setInterval(() => {
    if (process.memoryUsage.rss() < LARGE_BYTES) return;
    unsubscribe(MANY_READS, onManyReads);
    clearInterval(timer);
    void changeFlag(SLOW_GROWTH);
  }, CHECK_EVERY_MS).unref();
}
