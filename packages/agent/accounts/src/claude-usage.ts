// Asks Claude Code for a subscriber's usage, with the `get_usage` request of its SDK's protocol. No
// prompt is sent. Anthropic marks the request experimental, so any surprise means "not known".
import { createInterface } from 'node:readline';
import * as z from 'zod';
import { environmentOf } from './adapters';
import type { Health } from './health';
import { healthOfWindows, jsonIn, WINDOW_MINUTES } from './status-line';
import { TIMEOUT_MS, type Access } from './vendor';

const GRACE_MS = 1000;
const ARGS = '-p --input-format stream-json --output-format stream-json --verbose'.split(' ');
const REQUESTS = [{ subtype: 'initialize' }, { subtype: 'get_usage', skip_behaviors: true }];

const window = z
  .object({ utilization: z.number(), resets_at: z.string().nullish() })
  .optional()
  .catch(undefined);
const usage = z.object({ rate_limits: z.object({ five_hour: window, seven_day: window }) });
const reply = z.object({
  response: z.object({ request_id: z.literal('get_usage'), response: z.unknown().optional() }),
});

function healthIn(response: unknown): Health | undefined {
  const limits = usage.safeParse(response).data?.rate_limits;
  return healthOfWindows(
    (['five_hour', 'seven_day'] as const).flatMap((key) => {
      const found = limits?.[key];
      if (!found) return [];
      const resetsAt = Date.parse(found.resets_at ?? '') || null;
      return { minutes: WINDOW_MINUTES[key], used_percent: found.utilization, resets_at: resetsAt };
    }),
  );
}

export async function readClaudeUsage(home: string, access: Access): Promise<Health | undefined> {
  const { programs, env, signal, timeoutMs = TIMEOUT_MS } = access;
  signal?.throwIfAborted();
  // Started in the home, so that no project's own config has a say.
  const options = { cwd: home, env: environmentOf({ tool: 'claude', home }, env) };
  const child = programs.start('claude', [...ARGS, '--no-session-persistence'], options);
  let health: Health | undefined;
  let killer: NodeJS.Timeout | undefined;
  function stop(): void {
    child.stdin.end();
    killer ??= setTimeout(() => child.signal('SIGKILL'), GRACE_MS);
  }
  child.stderr.resume();
  createInterface({ input: child.stdout }).on('line', (line) => {
    const answer = reply.safeParse(jsonIn(line)).data;
    if (!answer) return;
    health = healthIn(answer.response.response);
    stop();
  });
  for (const request of REQUESTS) {
    const sent = { type: 'control_request', request_id: request.subtype, request };
    child.stdin.write(`${JSON.stringify(sent)}\n`);
  }
  const deadline = setTimeout(stop, timeoutMs);
  signal?.addEventListener('abort', stop);
  try {
    await child.ended;
    return health;
  } finally {
    for (const timer of [deadline, killer]) clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
  }
}
