// Does what `gh api --include graphql --input -` does, for machines without gh.
const { request } = require('node:http');

const options = {
  socketPath: process.argv[2],
  method: 'POST',
  path: '/graphql',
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
process.stdin.pipe(sent);
