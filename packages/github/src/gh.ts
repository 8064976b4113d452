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

const TIMEOUT_MS = 120_000;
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

/** Goes through `gh api`, which holds the credentials. The request is on stdin, so no text becomes a flag. */
export function ghTransport(programs: Programs, environment: Environment, host: string): Transport {
  // Any of these would colour the output, or add to it.
  const {
    GH_FORCE_TTY: _tty,
    CLICOLOR_FORCE: _colour,
    GH_DEBUG: _debug,
    DEBUG: _old,
    ...inherited
  } = environment;
  const env = { ...inherited, NO_COLOR: '1', GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1' };
  const args = ['api', '--hostname', host, '--include', 'graphql', '--input', '-'];
  return async (request) => {
    try {
      const { exitCode, stdout, stderr } = await programs.run('gh', args, {
        env,
        input: JSON.stringify(request),
        timeoutMs: TIMEOUT_MS,
      });
      const status = exitCode === SIGNED_OUT || stderr.includes('gh auth login') ? 401 : 0;
      const why = maskCredentials(stderr).trim().split('\n')[0] || 'gh gave no answer';
      return parseReply(String(stdout)) ?? { status, headers: {}, body: why };
    } catch (error) {
      if (!(error instanceof CodegenieError) || error.code !== 'EXEC_TIMEOUT') throw error;
      return { status: 0, headers: {}, body: error.message };
    }
  };
}
