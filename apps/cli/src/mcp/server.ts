import { openMemory } from '@codegenie/answers/memory';
import { ExitCode } from '@codegenie/errors';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Asking } from '../answering/asking';
import { build } from '../build';
import { call } from './call';
import { INSTRUCTIONS } from './instructions';
import { TOOLS } from './tools';

const ANNOTATIONS = { readOnlyHint: true, idempotentHint: true, openWorldHint: false };

/** Serves until the client closes stdin, in whichever revision of the protocol the client opens with. */
export async function serve({ host, root, repository, options }: Asking): Promise<number> {
  // A bad folder or config should stop the start, not each call.
  await repository.know(['language_detection']);
  const memory = openMemory<string[]>(root, options);
  // One call at a time, so that the second finds what the first worked out.
  let latest: Promise<unknown> = Promise.resolve();

  function createServer(): McpServer {
    const server = new McpServer(
      { name: 'codegenie', version: build.version },
      { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
    );
    for (const tool of TOOLS) {
      const { name, description, inputSchema } = tool;
      server.registerTool(
        name,
        { description, inputSchema, annotations: ANNOTATIONS },
        (given, { mcpReq }) => {
          const reply = latest.then(() => call(memory, tool, given, mcpReq.signal));
          latest = reply;
          return reply;
        },
      );
    }
    return server;
  }

  // A client may send its last request and close at once. It still gets its answer, which the
  // transport would drop if it saw the end of its input.
  const stdin = host.openStdin();
  const ended = once(stdin, 'end');
  const transport = new StdioServerTransport(
    stdin.pipe(new PassThrough(), { end: false }),
    host.stdout,
  );
  const connection = serveStdio(createServer, { transport });
  await ended;
  for (let awaited; awaited !== latest; await nextTurn()) await (awaited = latest);
  await connection.close();
  return ExitCode.Success;
}
