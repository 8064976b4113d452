const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { createInterface } = require('node:readline');
const { script, keyringOf, session, stay } = require('./fake-agent.js');

const home = process.env.CLAUDE_CONFIG_DIR;
const keyring = keyringOf(home, '.credentials.json');

const AUTH = {
  status() {
    const login = keyring.get();
    const status = login
      ? { loggedIn: true, email: login.email, orgId: login.id, subscriptionType: 'max' }
      : { loggedIn: false, authMethod: 'none', loginExpiresAt: null };
    console.log(script.fault === 'garbled' ? 'unknown command' : JSON.stringify(status));
    process.exitCode = login ? 0 : 1;
  },
  login() {
    if (script.login === 'hang') stay();
    else if (script.login === 'fail') process.exitCode = 1;
    else {
      keyring.set(script.login);
      writeFileSync(join(home, '.claude.json'), JSON.stringify({ oauthAccount: script.login }));
    }
  },
  logout: () => keyring.set(undefined),
};

function answerControlRequests() {
  if (script.fault === 'silent') return stay();
  createInterface({ input: process.stdin }).on('line', (line) => {
    const { request_id, request } = JSON.parse(line);
    const result = request.subtype === 'get_usage' ? { rate_limits: script.limits ?? null } : {};
    const response = { subtype: 'success', request_id, response: result };
    console.log(JSON.stringify({ type: 'control_response', response }));
  });
}

if (process.argv[2] === 'auth') AUTH[process.argv[3]]();
else if (process.argv.includes('--input-format')) answerControlRequests();
else session();
