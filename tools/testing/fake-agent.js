// What the fakes of `codex` and `claude` have in common. src/fake-agents.ts steers them through HOME.
const fs = require('node:fs');
const { join } = require('node:path');
const { isatty } = require('node:tty');

const pathOf = (name) => join(process.env.HOME, name);
const read = (name) => JSON.parse(fs.readFileSync(pathOf(name), 'utf8'));
const log = (entry) => fs.appendFileSync(pathOf('log.jsonl'), `${JSON.stringify(entry)}\n`);
const stay = () => setInterval(() => undefined, 1000);

function keyringOf(home, file) {
  const key = fs.realpathSync(home);
  return {
    get: () => read('keyring.json')[key],
    set(login) {
      fs.writeFileSync(
        pathOf('keyring.json'),
        JSON.stringify({ ...read('keyring.json'), [key]: login }),
      );
      if (login) fs.writeFileSync(join(home, file), `token for ${key}`);
      else fs.rmSync(join(home, file), { force: true });
    },
  };
}

/** Any other command line: says what it got, then ends as FAKE_END tells it to. */
function session() {
  const { FAKE_END: end = '0' } = process.env;
  const terminal = [0, 1, 2].map((descriptor) => isatty(descriptor));
  const stdin = terminal[0] ? null : fs.readFileSync(0, 'utf8');
  if (end === 'wait') {
    stay();
    for (const signal of ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP', 'SIGUSR1', 'SIGUSR2'])
      process.on(signal, () => {
        console.log(`got ${signal}`);
        // Long enough for the same signal to arrive twice, if it is going to.
        setTimeout(() => process.exit(42), 200);
      });
  }
  console.log(JSON.stringify({ args: process.argv.slice(2), env: process.env, stdin, terminal }));
  if (end.startsWith('SIG')) process.kill(process.pid, end);
  else if (end !== 'wait') process.exitCode = Number(end);
}

log({ pid: process.pid });
module.exports = { script: read('script.json'), keyringOf, log, session, stay };
