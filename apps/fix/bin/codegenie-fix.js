#!/usr/bin/env node
const { existsSync } = require('node:fs');
const { join } = require('node:path');

const entry = join(__dirname, '../dist/main.js');
if (existsSync(entry)) {
  require(entry);
} else {
  process.stderr.write(
    'error NOT_BUILT: codegenie-fix has not been built\nhint: run "npm run setup" in its checkout\n',
  );
  process.exitCode = 1;
}
