// The entry of every app. It loads the app's chunks with the bytecode that the build compiled for
// them, because compiling would otherwise add a fifth to a short run. See docs/decisions/start-up.md.
'use strict';
const { readFileSync } = require('node:fs');
const { Script } = require('node:vm');

const loaded = new Map();
/** An app that changes V8's flags exports its own, since bytecode is tied to them. */
let withInitialFlags = (compile) => compile();

function scriptOf(filename, source, cachedData) {
  const code = `(function(exports,require,module,__filename,__dirname){${source}\n})`;
  return new Script(code, { filename, cachedData });
}

/**
 * V8 turns down bytecode of another version, but would take that of any other source of the same
 * length. So the file opens with the source that it was compiled from.
 */
function bytecodeFor(filename, source) {
  try {
    const stored = readFileSync(`${filename}.bytecode`);
    if (source.equals(stored.subarray(0, source.length))) return stored.subarray(source.length);
  } catch {
    // It only saves time.
  }
  return undefined;
}

function load(name) {
  if (!name.startsWith('./')) return withInitialFlags(() => require(name));
  if (!loaded.has(name)) {
    const filename = __dirname + name.slice(1);
    const chunk = { exports: {} };
    const source = readFileSync(filename);
    const bytecode = bytecodeFor(filename, source);
    const run = withInitialFlags(() => scriptOf(filename, source, bytecode)).runInThisContext();
    loaded.set(name, chunk);
    run(chunk.exports, load, chunk, filename, __dirname);
  }
  return loaded.get(name).exports;
}

function start(name) {
  withInitialFlags = load(name).withInitialFlags ?? withInitialFlags;
}

module.exports = { scriptOf, start };
