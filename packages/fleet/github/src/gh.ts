import { CodegenieError } from '@codegenie/errors';
import type { Environment, Programs } from '@codegenie/exec-allowlist';
import { maskCredentials } from '@codegenie/sanitizer';

export interface Reply {
  /** 0 if there was no answer, and `body` then says why. */
  readonly status: number;
  /** By lower-case name. */
  readonly headers: Readonly<Record<string, string | undefined>>;
  readonly body: string;
}

/** Posts one GraphQL request. */
export type Transport = (request: { query: string; variables: object }) => Promise<Reply>;

/** Gets one path of the REST API. */
export type Download = (path: string) => Promise<Reply>;

type Call = (args: readonly string[], input?: string) => Promise<Reply>;

const TIMEOUT_MS = 120_000;
const NO_ANSWER = ['EXEC_TIMEOUT', 'EXEC_OUTPUT_LIMIT'];
/** What gh exits with when it has no token. */
const SIGNED_OUT = 4;

/** gh ends the status line with LF and the headers with CRLF. */
function parseReply(output: string): Reply | undefined {
  const [, status, head = '', body = ''] =
    /^HTTP\/\S+ (\d{3}).*\r?\n((?:[^\r\n]+\r?\n)*)\r?\n([^]*)/.exec(output) ?? [];
  if (status === undefined) return undefined;
  const headers = Array.from(
    head.matchAll(/^([\w-]+): *(.*)/gm),
    ([, name = '', value]) => [name.toLowerCase(), value] as const,
  );
  return { status: Number(status), headers: Object.fromEntries(headers), body };
}

function callerOf(programs: Programs, environment: Environment, host: string): Call {
  // Any of these would colour the output, or add to it.
  const {
    GH_FORCE_TTY: _tty,
    CLICOLOR_FORCE: _colour,
    GH_DEBUG: _debug,
    DEBUG: _old,
    ...inherited
  } = environment;
  const env = { ...inherited, NO_COLOR: '1', GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1' };
  return async (args, input) => {
    try {
      const { exitCode, stdout, stderr } = await programs.run(
        'gh',
        ['api', '--hostname', host, '--include', ...args],
        { env, input, timeoutMs: TIMEOUT_MS },
      );
      const status = exitCode === SIGNED_OUT || stderr.includes('gh auth login') ? 401 : 0;
      const why = maskCredentials(stderr).trim().split('\n')[0] || 'gh gave no answer';
      return parseReply(String(stdout)) ?? { status, headers: {}, body: why };
    } catch (error) {
      if (!(error instanceof CodegenieError) || !NO_ANSWER.includes(error.code)) throw error;
      return { status: 0, headers: {}, body: error.message };
    }
  };
}

/** Goes through `gh api`, which holds the credentials. The request is on stdin, so no text becomes a flag. */
export function ghTransport(programs: Programs, environment: Environment, host: string): Transport {
  const call = callerOf(programs, environment, host);
  return (request) => call(['graphql', '--input', '-'], JSON.stringify(request));
}

export function ghDownload(programs: Programs, environment: Environment, host: string): Download {
  const call = callerOf(programs, environment, host);
  return async (path) => {
    // Logs are coloured. A recent gh prints them only with this flag, and an older one lacks it.
    const reply = await call([path, '--allow-escape-sequences']);
    return reply.status === 0 && reply.body.includes('unknown flag') ? call([path]) : reply;
  };
}
