import { defaultAdvisoriesFolder } from '@codegenie/advisories';
import { counted, inert, printJson, type Host } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { updateAdvisories, type UpdateOptions, type UpdateReport } from '@codegenie/feeds';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { showProgress } from '../output/download-progress';

export interface UpdateRequest extends Pick<UpdateOptions, 'ecosystems' | 'mirror' | 'timeoutMs'> {
  readonly advisories?: string;
  readonly quiet: boolean;
  readonly json: boolean;
}

function warningsOf({ feeds, skipped, problems }: UpdateReport, mirror?: string): string[] {
  const missing = feeds.filter(({ outcome }) => outcome === 'missing').map(({ name }) => name);
  const source = mirror === undefined ? 'the publisher' : 'the mirror';
  const unlisted = skipped - problems.length;
  return [
    ...(missing.length > 0 ? [`not updated, as ${source} lacks them: ${missing.join(', ')}`] : []),
    ...problems.map(({ where, reason }) => `skipped ${where}: ${reason}`),
    ...(unlisted > 0 ? [`skipped ${counted(unlisted, 'more record')}`] : []),
  ];
}

export async function runUpdate(host: Host, request: UpdateRequest): Promise<void> {
  const { advisories, quiet, json, ...options } = request;
  // An unset shell variable must not come to mean the current folder.
  if (advisories === '')
    throw new CodegenieError('BAD_USAGE', '--advisories is empty', 'give it a folder');
  const folder = resolve(advisories ?? defaultAdvisoriesFolder(host.env.HOME || homedir()));
  const progress = quiet ? undefined : showProgress(host);
  const report = await updateAdvisories(folder, {
    ...options,
    env: host.env,
    onProgress: progress?.show,
  }).finally(progress?.clear);
  for (const warning of warningsOf(report, options.mirror))
    host.stderr.write(`warning: ${inert(warning)}\n`);
  const { advisories: count, ecosystems } = report.status;
  const held = `${counted(count, 'advisory', 'advisories')} for ${counted(ecosystems.length, 'ecosystem')}`;
  if (json) printJson(host.stdout, { format_version: 1, folder, ...report });
  else if (!quiet) host.stdout.write(`${inert(folder)} has ${held}\n`);
}
