// Does what `gh api --include graphql --input -` and `gh api --include <path>` do, for machines without gh.
const { request } = require('node:http');

const path = process.argv[process.argv.indexOf('--include') + 1];
const options = {
  socketPath: process.argv[2],
  method: path === 'graphql' ? 'POST' : 'GET',
  path: `/${path}`,
  headers: { authorization: `token ${process.env.GH_TOKEN}` },
};
const sent = request(options, (reply) => {
  const headers = Object.entries(reply.headers).map(([name, value]) => `${name}: ${value}\r\n`);
  process.stdout.write(
    `HTTP/1.1 ${reply.statusCode} ${reply.statusMessage}\n${headers.join('')}\r\n`,
  );
  reply.pipe(process.stdout);
  process.exitCode = reply.statusCode === 200 ? 0 : 1;
});
if (path === 'graphql') process.stdin.pipe(sent);
else sent.end();
