#!/usr/bin/env node
process.argv.splice(2, 0, '--launch', 'codex');
require('./codegenie-agent.js');
