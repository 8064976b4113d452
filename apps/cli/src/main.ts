import { runProcess } from '@codegenie/command-line';
import { runCli } from './cli';
import { AS_THREAD, serveAsThread } from './thread';
import { tuneV8 } from './tune-v8';

if (process.argv[2] === AS_THREAD) void serveAsThread();
else {
  tuneV8();
  // Locks and temporary files live only inside synchronous code, which a signal handler cannot
  // interrupt, and exit listeners end child processes. So a signal leaves nothing behind.
  runProcess(process.env, runCli);
}

// The chunk loader compiles through this. Without any export, esbuild would also take the entry for
// CommonJS and wrap every module to load lazily.
export { withInitialFlags } from './v8-flags';
