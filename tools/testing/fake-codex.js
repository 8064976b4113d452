// `npm run test:codex` checks these messages against the schema of the real Codex CLI.
const { statSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { createInterface } = require('node:readline');
const { script, keyringOf, log, session, stay } = require('./fake-agent.js');

const home = process.env.CODEX_HOME;
const keyring = keyringOf(home, 'auth.json');
const isDamaged = () => statSync(join(home, 'auth.json')).size === 0;
const resetsAt = Math.floor(Date.now() / 1000) + 7200;
const LIMITS = {
  rateLimits: {
    primary: { usedPercent: 30, windowDurationMins: 300, resetsAt },
    secondary: { usedPercent: 60, windowDurationMins: 10080, resetsAt: resetsAt + 86400 },
  },
};

function send(sent) {
  log({ sent });
  console.log(JSON.stringify(sent));
}

function completeLogin() {
  const success = script.login !== 'fail';
  if (success) keyring.set(script.login);
  const error = success ? null : 'device auth timed out after 15 minutes';
  send({ method: 'account/login/completed', params: { loginId: 'login-1', success, error } });
}

/** A string is a refusal. */
const METHODS = {
  initialize: () => ({
    userAgent: 'fake',
    codexHome: home,
    platformFamily: 'unix',
    platformOs: 'linux',
  }),
  'account/read'() {
    const login = keyring.get();
    if (login && isDamaged()) return 'failed to read auth.json';
    const account = login ? { type: 'chatgpt', email: login.email, planType: 'plus' } : null;
    return script.fault === 'garbled' ? { account: 7 } : { account, requiresOpenaiAuth: true };
  },
  'account/rateLimits/read'() {
    if (!keyring.get()) return 'codex account authentication required to read rate limits';
    const { limits = LIMITS } = script;
    return typeof limits === 'string' ? limits : { ...limits, accountId: keyring.get().id ?? null };
  },
  'account/login/start'() {
    if (script.login !== 'hang') setImmediate(completeLogin);
    return {
      type: 'chatgptDeviceCode',
      loginId: 'login-1',
      verificationUrl: 'https://example.com/device',
      userCode: 'ABCD-1234',
    };
  },
  'account/login/cancel': () => ({ status: 'canceled' }),
  'account/logout'() {
    keyring.set(undefined);
    return {};
  },
};

function serve() {
  let isInitialized = false;
  writeFileSync(join(home, 'state_5.sqlite'), '', { flag: 'a' });
  if (script.fault === 'crash') process.exit(3);
  if (script.fault === 'silent' || script.fault === 'stubborn') stay();
  console.log('not JSON');
  createInterface({ input: process.stdin }).on('line', (line) => {
    const received = JSON.parse(line);
    const { id, method } = received;
    log({ received });
    if (id === undefined || script.fault === 'silent') return;
    isInitialized ||= method === 'initialize';
    send({ method: 'configWarning', params: { summary: 'notifications come between replies' } });
    const result = isInitialized ? METHODS[method]() : 'Not initialized';
    send(
      typeof result === 'string'
        ? { id, error: { code: -32600, message: result } }
        : { id, result },
    );
  });
}

if (process.argv[2] === 'app-server') serve();
else session();
