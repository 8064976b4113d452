import { CodegenieError, messageOf } from '@codegenie/errors';
import type { Started } from '@codegenie/exec-allowlist';
import { createInterface } from 'node:readline';
import * as z from 'zod';

/** How long it gets to leave by itself, which lets it close its databases. */
const GRACE_MS = 1000;

const message = z.object({
  id: z.union([z.number(), z.string()]).optional(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});

type Message = z.infer<typeof message>;

function decode(line: string): Message[] {
  try {
    return [message.parse(JSON.parse(line))];
  } catch {
    return [];
  }
}

/** A conversation with `codex app-server`, in one JSON object per line. */
export class AppServer {
  /** Kept, since a notification can arrive before anyone waits for it. */
  readonly #received: Message[] = [];
  readonly #waiting = new Set<() => void>();
  readonly #ended: Promise<void>;
  #ending: string | undefined;
  #lastId = 0;

  constructor(
    private readonly child: Started,
    private readonly signal: AbortSignal | undefined,
  ) {
    const wake = (): void => this.#waiting.forEach((check) => check());
    createInterface({ input: child.stdout }).on('line', (line) => {
      this.#received.push(...decode(line));
      wake();
    });
    // Its log is dropped unread, as nothing promises that it holds no token.
    child.stderr.resume();
    this.#ended = child.ended
      .then(
        (end) =>
          `codex app-server ended early (${end.signal ?? `exit code ${String(end.exitCode)}`})`,
        messageOf,
      )
      .then((ending) => {
        this.#ending = ending;
        wake();
      });
  }

  send(sent: object): void {
    this.child.stdin.write(`${JSON.stringify(sent)}\n`);
  }

  /** The reply, which may be a refusal. */
  request(method: string, params: object | undefined, timeoutMs: number): Promise<Message> {
    const id = ++this.#lastId;
    this.send({ id, method, params });
    // The server numbers its own requests too.
    return this.waitFor(`an answer to ${method}`, (one) => one.id === id && !one.method, timeoutMs);
  }

  waitFor(what: string, matches: (one: Message) => boolean, timeoutMs: number): Promise<Message> {
    const hint = 'check that "codex app-server" runs, and that Codex is up to date';
    return new Promise((resolve, reject) => {
      const settle = (outcome: Message | Error): void => {
        clearTimeout(timer);
        this.#waiting.delete(check);
        this.signal?.removeEventListener('abort', check);
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome);
      };
      const check = (): void => {
        const found = this.#received.find(matches);
        if (this.signal?.aborted) settle(new CodegenieError('CANCELLED', 'cancelled', 'try again'));
        else if (found) settle(found);
        else if (this.#ending) settle(new CodegenieError('SIGN_IN_FAILED', this.#ending, hint));
      };
      const late = `gave up waiting for ${what} after ${timeoutMs / 1000} s`;
      const timer = setTimeout(
        () => settle(new CodegenieError('EXEC_TIMEOUT', late, hint)),
        timeoutMs,
      );
      this.#waiting.add(check);
      this.signal?.addEventListener('abort', check);
      check();
    });
  }

  /** Resolves once it and all that it started are gone. It drops unanswered requests when stdin closes. */
  async close(): Promise<void> {
    this.child.stdin.end();
    const timer = setTimeout(() => this.child.signal('SIGKILL'), GRACE_MS);
    await this.#ended;
    clearTimeout(timer);
  }
}
