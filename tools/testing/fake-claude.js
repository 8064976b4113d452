const { writeFileSync } = require('node:fs');
const { join } = require('node:path');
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

if (process.argv[2] === 'auth') AUTH[process.argv[3]]();
else session();
