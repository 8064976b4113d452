import { ADVISORY } from './sample-advisory.mjs';

/** What the demo runs, in order. Any exit code but `exitCode`, by default 0, fails it. */
export const STEPS = [
  { say: 'List the clones in a folder', args: ['init', '~/code'] },
  { say: 'Scan the default branch of each', args: ['gather'] },
  { say: 'Who still has an old lodash?', args: ['find', '--package', 'lodash@<4.17.21'] },
  {
    say: "Everyone's open pull requests, most urgent first",
    args: ['report', '--author', '*'],
    exitCode: 2,
  },
  { say: 'Which of yours does the policy let you merge?', args: ['merge'] },
  { say: "And the bots', if you approve them?", args: ['merge', '--author', '@bots', '--approve'] },
  { say: 'Which of yours have fallen behind?', args: ['rebase-pr'] },
  { say: 'Which have gone stale?', args: ['close-stale'], exitCode: 2 },
  { say: 'Which remote branches can go?', args: ['prune-branches'] },
  { say: 'Which of your worktrees are finished?', args: ['prune-worktrees'] },
  { say: 'What was deleted, and could be restored?', args: ['recover-branch'] },
];

/** `sandbox` is a mode of `--sandbox`. */
export function campaignSteps(sandbox) {
  const campaign = ['campaign', 'node-22.yaml'];
  return [
    { say: 'A campaign makes one change wherever it is needed. Where is that?', args: campaign },
    {
      say: 'Make it locally, and check it',
      args: [...campaign, '--preview', '--sandbox', sandbox],
    },
    { say: 'Open the pull requests', args: [...campaign, '--apply', '--sandbox', sandbox] },
    { say: 'Where do they stand?', args: ['campaign', 'status'] },
  ];
}

export function fixSteps(sandbox) {
  const fix = ['fix', ADVISORY];
  const apply = [...fix, '--verify', 'npm test', '--sandbox', sandbox, '--apply'];
  return [
    { say: 'A new advisory is out', app: 'codegenie', args: ['advisories', 'import', 'osv'] },
    { say: 'Who has it? That needs no new gather', args: ['vulns', ADVISORY] },
    { say: 'Plan the fixes', args: fix },
    {
      say: 'Make each with npm, prove it, run the tests, and open a pull request',
      args: apply,
      exitCode: 2,
    },
    {
      say: 'A second run has nothing to push',
      args: [...apply, '--repo', 'shop'],
    },
  ];
}
