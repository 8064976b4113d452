// Compiles the chunks named on the command line. It changes V8's flags, so it is a process of its own.
import { readFileSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import loader from './chunk-loader.js';

for (const file of process.argv.slice(2)) {
  const source = readFileSync(file);
  // Every function, not just those that run on loading.
  setFlagsFromString('--no-lazy');
  const script = loader.scriptOf(file, source);
  // Bytecode is accepted only under the flags that it was saved with.
  setFlagsFromString('--lazy');
  writeFileSync(`${file}.bytecode`, Buffer.concat([source, script.createCachedData()]));
}
