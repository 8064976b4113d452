// Why a download failed, in words that hold no credential.
import { CodegenieError, messageOf, systemCodeOf } from '@codegenie/errors';
import { STATUS_CODES } from 'node:http';
import { shown } from './feeds';

const CUT_SHORT = /^(?:ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)$/;
const ADVICE = 'try again, check HTTPS_PROXY, or name a mirror with --mirror';

export class DownloadError extends CodegenieError {
  readonly isTransient: boolean;

  constructor(url: URL, reason: string, { advice = ADVICE, isTransient = false } = {}) {
    const message = `cannot download ${shown(url)}: ${reason}`;
    super('DOWNLOAD_FAILED', message, `${advice}; the store is as it was`);
    this.isTransient = isTransient;
  }
}

export function refusal(url: URL, status: number): DownloadError {
  return new DownloadError(url, `the answer was ${status} ${STATUS_CODES[status] ?? ''}`.trim(), {
    isTransient: status === 429 || status >= 500,
    ...([401, 403, 407].includes(status) && {
      advice: 'check the user name and password in the URL of the mirror or the proxy',
    }),
  });
}

export function failure(url: URL, thrown: unknown): CodegenieError {
  if (thrown instanceof CodegenieError) return thrown;
  const code = systemCodeOf(thrown) ?? '';
  if (CUT_SHORT.test(code))
    return new DownloadError(url, 'the transfer was cut short', { isTransient: true });
  const reason = messageOf(thrown).replace(/\/\/\S*@/g, '//') || code;
  return /CERT|SIGNATURE/.test(code)
    ? new DownloadError(url, reason, { advice: 'to trust your own CA, set NODE_EXTRA_CA_CERTS' })
    : new DownloadError(url, reason);
}
