#!/usr/bin/env node
process.argv.splice(2, 0, '--launch', 'claude');
require('./codegenie-agent.js');
