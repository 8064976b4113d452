// What a checkout's built apps print, as lines: the fields of their JSON, and what they make of
// the files that a release stored.
import { buildSync } from 'esbuild';
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fieldLines, valueLines } from './lines.mjs';
import { HOME, REPOSITORY } from './sandbox.mjs';

const ANSWERS = [
  'codegenie gather',
  'codegenie audit verify',
  'codegenie cache gc',
  'codegenie show',
  'codegenie show dependencies',
  'codegenie why ms',
  'codegenie owners src/price.ts',
  'codegenie where price',
  'codegenie file src/cart.ts',
  'codegenie impact src/price.ts package.json',
  'codegenie diff HEAD',
  'codegenie brief',
  'codegenie sbom',
  'codegenie sbom --format spdx',
  'codegenie-fleet gather',
  'codegenie-fleet find --package ms',
  'codegenie-fleet report',
  'codegenie-fleet merge',
];

const READERS = [
  'codegenie plugins list --json',
  'codegenie plugins verify',
  'codegenie-fleet find --package ms --json',
  'codegenie-fleet find --image node --json',
  'codegenie-fleet show report --state',
  'codegenie-fleet show prune-branches --manifest',
  'codegenie-fleet show',
  'codegenie-fleet recover-branch',
  'codegenie-agent account list --json',
  'codegenie-agent account rule list --json',
  'codegenie-agent account which --json',
  'codegenie-agent prompt inspect review --json',
  'codegenie-agent prompt render review --var language=Go --input diff=~/bump.sh --json',
];

/** No command prints all that these files hold. */
const LIBRARY_READER = `
  import { loadConfig } from '@codegenie/config';
  import { loadFleet, loadSetup } from '@codegenie/fleet';
  import { readCampaign } from '@codegenie/upkeep/agent-work';
  const home = process.env.HOME;
  const { policy, repositories } = loadFleet(loadSetup({ env: process.env }));
  Promise.all([loadConfig({ home }), readCampaign(home + '/campaign.yaml')]).then(
    ([config, campaign]) => console.log(JSON.stringify({ config, policy, repositories, campaign })),
  );`;

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text.split('\n').filter(Boolean);
  }
}

export async function answerLines({ run, home, hosted }) {
  hosted.addPull({ checks: 'SUCCESS', reviewDecision: 'APPROVED' });
  appendFileSync(join(home, REPOSITORY, 'Dockerfile'), 'EXPOSE 9000\n');
  await run('codegenie-fleet init ~/code');
  const lines = [];
  for (const command of ANSWERS) {
    const { status, stdout } = await run(`${command} --json`);
    lines.push(`${command} exits ${status}`, ...fieldLines(command, parsed(stdout)));
  }
  const raw = join(home, REPOSITORY, '.codegenie/context/raw');
  for (const name of readdirSync(raw))
    lines.push(...fieldLines(`raw/${name}`, parsed(readFileSync(join(raw, name), 'utf8'))));
  return lines;
}

function readWithLibraries({ checkout, home, node }) {
  const { outputFiles } = buildSync({
    stdin: { contents: LIBRARY_READER, resolveDir: checkout },
    conditions: ['@codegenie/source'],
    mainFields: ['module', 'main'],
    alias: { 'blake3-wasm': './absent' },
    external: ['./absent', 'oxc-parser'],
    platform: 'node',
    bundle: true,
    write: false,
    logLevel: 'error',
  });
  writeFileSync(join(home, 'reader.js'), outputFiles[0].text);
  return node([join(home, 'reader.js')]);
}

export async function storedLines(sandbox) {
  const results = [['the libraries', await readWithLibraries(sandbox)]];
  for (const command of READERS) results.push([command, await sandbox.run(command)]);
  return results.flatMap(([label, { status, stdout }]) => [
    `${label} exits ${status}`,
    ...valueLines(label, parsed(stdout.replaceAll(sandbox.home, HOME))),
  ]);
}
