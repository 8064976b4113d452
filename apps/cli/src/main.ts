import { runProcess } from '@codegenie/command-line';
import { runCli } from './cli';
import { limitHeapGrowth } from './heap-growth';

limitHeapGrowth();

// Locks and temporary files live only inside synchronous code, which a signal handler cannot
// interrupt, and exit listeners end child processes. So a signal leaves nothing behind.
runProcess(process.env, runCli);

// Without an export, esbuild takes the entry for CommonJS and wraps every module to load lazily.
export {};
