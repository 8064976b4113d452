// oxc-parser ships only ESM, which jest cannot require. Node can, from outside jest's sandbox.
const { runInThisContext } = require('node:vm');

const { createRequire } = runInThisContext('process').getBuiltinModule('node:module');

module.exports = createRequire(__filename)('oxc-parser');
