import { runProcess } from '@codegenie/command-line';
import { runCli } from './cli';

runProcess(process.env, runCli);

// Without an export, esbuild takes the entry for CommonJS and wraps every module to load lazily.
export {};
