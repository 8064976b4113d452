import { CodegenieError, err, ok, type Result } from '@codegenie/errors';
import * as z from 'zod';
import { environmentOf } from './adapters';
import { AppServer } from './app-server';
import { TIMEOUT_MS, type Access } from './vendor';

/** A device code lasts 15 minutes, and Codex says so itself when it lapses. */
const LOGIN_TIMEOUT_MS = 16 * 60_000;

const text = z.string().nullish();

const accountReply = z.object({
  account: z.object({ type: z.string(), email: text, planType: text }).nullish(),
  requiresOpenaiAuth: z.boolean().default(true),
});

const window = z.object({
  usedPercent: z.number(),
  windowDurationMins: z.number().nullish(),
  resetsAt: z.number().nullish(),
});

const limitsReply = z.object({
  ordinaryUsageAllowed: z.boolean().nullish(),
  accountId: text,
  rateLimits: z.object({
    primary: window.nullish(),
    secondary: window.nullish(),
    credits: z.object({ hasCredits: z.boolean(), unlimited: z.boolean() }).nullish(),
    spendControlReached: z.boolean().nullish(),
    rateLimitReachedType: text,
  }),
});

const loginReply = z.object({
  loginId: z.string(),
  verificationUrl: z.string(),
  userCode: z.string(),
});
const completion = z.object({ loginId: text, success: z.boolean(), error: text });

export type RateLimits = z.infer<typeof limitsReply>;

export interface CodexClient {
  readAccount(): Promise<z.infer<typeof accountReply>>;
  /** A refusal comes back as its text, since Codex gives them all one code. */
  readRateLimits(): Promise<Result<RateLimits, string>>;
  logIn(onPrompt: (url: string, code: string) => void): Promise<void>;
  logOut(): Promise<void>;
}

function unwrap<Value>(result: Result<Value, string>): Value {
  if (result.ok) return result.value;
  throw new CodegenieError('SIGN_IN_FAILED', result.problem, 'try again, with Codex up to date');
}

async function clientOf(server: AppServer, timeoutMs: number): Promise<CodexClient> {
  async function call<Value>(
    method: string,
    params: object | undefined,
    shape: z.ZodType<Value>,
  ): Promise<Result<Value, string>> {
    const { result, error } = await server.request(method, params, timeoutMs);
    if (error) return err(error.message);
    const checked = shape.safeParse(result);
    return checked.success ? ok(checked.data) : err(`codex answered ${method} in an unknown form`);
  }
  const clientInfo = { name: 'codegenie', version: '1' };
  unwrap(await call('initialize', { clientInfo }, z.unknown()));
  server.send({ method: 'initialized' });
  return {
    readAccount: async () =>
      unwrap(await call('account/read', { refreshToken: false }, accountReply)),
    readRateLimits: () => call('account/rateLimits/read', undefined, limitsReply),
    logOut: async () => void unwrap(await call('account/logout', undefined, z.unknown())),
    async logIn(onPrompt): Promise<void> {
      const started = unwrap(
        await call('account/login/start', { type: 'chatgptDeviceCode' }, loginReply),
      );
      onPrompt(started.verificationUrl, started.userCode);
      await awaitLogin(server, started.loginId);
    },
  };
}

async function awaitLogin(server: AppServer, loginId: string): Promise<void> {
  const { params } = await server
    .waitFor(
      'the code to be entered',
      (one) =>
        one.method === 'account/login/completed' &&
        (completion.safeParse(one.params).data?.loginId ?? loginId) === loginId,
      LOGIN_TIMEOUT_MS,
    )
    .catch((error: unknown) => {
      server.send({ id: 'cancel', method: 'account/login/cancel', params: { loginId } });
      throw error;
    });
  const { success, error } = completion.safeParse(params).data ?? {};
  if (!success) unwrap(err(error ?? 'the login did not succeed'));
}

/** Starts `codex app-server` in a home for as long as `work` takes. */
export async function withCodex<Value>(
  home: string,
  { programs, env, signal, timeoutMs = TIMEOUT_MS }: Access,
  work: (client: CodexClient) => Promise<Value>,
): Promise<Value> {
  // Started in the home, so that no project's own config has a say.
  const options = { cwd: home, env: environmentOf({ tool: 'codex', home }, env) };
  const server = new AppServer(programs.start('codex', ['app-server'], options), signal);
  try {
    return await work(await clientOf(server, timeoutMs));
  } finally {
    await server.close();
  }
}
