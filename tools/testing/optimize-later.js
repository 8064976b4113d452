// Each test file loads all of its code anew, and is over before optimizing that code would pay.
// These are the values that apps/cli/src/tune-v8.ts gives the V8s of Node 20 and 22.
const { setFlagsFromString } = require('node:v8');

const FLAGS = {
  11.3: '--interrupt-budget=1000000',
  12.4: '--invocation-count-for-turbofan=45000',
};

const flag = FLAGS[process.versions.v8.split('.', 2).join('.')];
// For tests of bytecode, which V8 takes only under the flags that it was compiled with.
if (flag && !globalThis.KEEP_V8_FLAGS) setFlagsFromString(flag);
