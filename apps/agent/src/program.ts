import { runProcess } from '@codegenie/command-line';
import { runCli } from './cli';

export function runProgram(): void {
  runProcess(process.env, runCli);
}
