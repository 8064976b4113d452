import * as z from 'zod';
import type { Reply } from './gh';

const LEAST_PAUSE_MS = 60_000;

const graphError = z.object({
  message: z.string(),
  type: z.string().optional(),
  path: z.array(z.union([z.string(), z.number()])).optional(),
});

const content = z.object({
  data: z.record(z.string(), z.unknown()).nullish(),
  errors: z.array(graphError).default([]),
  message: z.string().optional(),
});

export type GraphError = z.infer<typeof graphError>;

export type Answer =
  | {
      readonly kind: 'answered';
      readonly data: Readonly<Record<string, unknown>>;
      readonly errors: readonly GraphError[];
    }
  /** Turned away unread. `waitMs` is undefined if GitHub did not say for how long. */
  | { readonly kind: 'limited'; readonly waitMs: number | undefined }
  /** It may or may not have been carried out. */
  | { readonly kind: 'lost'; readonly reason: string }
  | { readonly kind: 'rejected'; readonly status: number; readonly reason: string };

function contentOf(body: string): z.infer<typeof content> | undefined {
  try {
    return content.parse(JSON.parse(body));
  } catch {
    return undefined;
  }
}

/** How long these headers tell us to send nothing, if they do. */
export function pauseIn({ headers }: Reply, now: number): number | undefined {
  const after = headers['retry-after'];
  if (after !== undefined)
    return /^\d+$/.test(after)
      ? Number(after) * 1000
      : Math.max(Date.parse(after) - now, 0) || LEAST_PAUSE_MS;
  if (headers['x-ratelimit-remaining'] !== '0') return undefined;
  const untilReset = Number(headers['x-ratelimit-reset']) * 1000 - now;
  return Number.isNaN(untilReset) ? LEAST_PAUSE_MS : Math.max(untilReset, 0) + 1000;
}

/** GitHub reports most failures, rate limits among them, inside a 200. */
export function answerIn(reply: Reply, now: number): Answer {
  const { status } = reply;
  const found = contentOf(reply.body);
  const said = found?.message ?? found?.errors[0]?.message;
  const isLimit =
    found?.errors.some(({ type }) => type === 'RATE_LIMITED') ||
    /rate limit|too quickly/i.test(said ?? '');
  const waitMs = pauseIn(reply, now);
  if (isLimit || status === 429 || (status === 403 && waitMs !== undefined))
    return { kind: 'limited', waitMs };
  if (status === 0) return { kind: 'lost', reason: reply.body };
  if (status >= 500) return { kind: 'lost', reason: `GitHub answered ${status}` };
  if (status !== 200)
    return { kind: 'rejected', status, reason: said ?? `GitHub answered ${status}` };
  if (!found || /^Something went wrong/i.test(said ?? ''))
    return { kind: 'lost', reason: said ?? 'the answer was cut short' };
  return { kind: 'answered', data: found.data ?? {}, errors: found.errors };
}
