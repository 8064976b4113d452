// The GitHub Action. It builds codegenie in its own folder, and only reads the pull request's files.
// It runs before anything is installed, so it uses only Node's own modules.
import { randomUUID } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { keepComment } from './comment.mjs';
import { build, review } from './review.mjs';

const { env } = process;
const input = (name) => env[`INPUT_${name.toUpperCase()}`]?.trim() ?? '';

function annotate(level, message) {
  console.log(`::${level}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`);
}

/** The runner takes lines of the log for commands, and the log quotes the pull request's text. */
function withoutCommands(work) {
  const token = randomUUID();
  console.log(`::stop-commands::${token}`);
  try {
    return work();
  } finally {
    console.log(`::${token}::`);
  }
}

async function main() {
  const { pull_request: pull } = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8'));
  if (!pull) throw new Error('this action needs the pull_request event');
  const when = input('comment') || 'changes';
  if (!['changes', 'always', 'never'].includes(when))
    throw new Error('comment must be changes, always or never');

  const { parts, isNews, warnings, failure } = withoutCommands(() => {
    build();
    return review({
      base: pull.base.sha,
      workspace: env.GITHUB_WORKSPACE,
      scratch: env.RUNNER_TEMP,
      advisories: input('advisories'),
      isUpdated: input('update-advisories') !== 'false',
      mirror: input('mirror'),
      failOn: input('fail-on'),
    });
  });
  appendFileSync(env.GITHUB_STEP_SUMMARY, parts.join('\n'));
  for (const warning of warnings) annotate('warning', warning);

  if (when !== 'never' && input('token') !== '') {
    const url = `${env.GITHUB_API_URL}/repos/${env.GITHUB_REPOSITORY}/issues`;
    const mayStart = isNews || when === 'always';
    if (!(await keepComment({ url, number: pull.number, token: input('token'), parts, mayStart })))
      annotate(
        'notice',
        'the token may not comment here, so the result is only in the job summary',
      );
  }
  if (failure) throw new Error(failure);
}

await main().catch((error) => {
  annotate('error', error.message);
  process.exitCode = 1;
});
