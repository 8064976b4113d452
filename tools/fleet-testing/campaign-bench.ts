import { gatherFleet, localEngine, scan } from '@codegenie/inventory';
import { writeFiles } from '@codegenie/testing';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { agentBench } from './agent-bench';

export const manifest = (version: string) =>
  `${JSON.stringify({ dependencies: { lodash: version } })}\n`;
export const BUMP = `echo '${manifest('4.17.21').trim()}' > package.json`;
export const FILE =
  "find: { package: 'lodash@<4.17.21' }\nscript: bump.sh\nbranch: bump\ntitle: Bump lodash\nbody: Because.\n";

/** Without its lock, an older copy might still come in transitively. */
const FIXED = {
  'site/package.json': manifest('4.17.21'),
  'site/package-lock.json': JSON.stringify({
    lockfileVersion: 3,
    packages: {
      '': { dependencies: { lodash: '4.17.21' } },
      'node_modules/lodash': { version: '4.17.21' },
    },
  }),
};

/**
 * A gathered fleet in which `acme/api` has these files, and a campaign whose script counts its runs.
 * The commands are passed in, since their package's tests import this one.
 */
export async function campaignBench(
  { campaignStatus, closeCampaign, readCampaign, runCampaign },
  script = BUMP,
  file = FILE,
  files: Record<string, string> = { 'package.json': manifest('4.17.20') },
) {
  const bench = agentBench();
  const { home, world, api, run } = bench;
  api.push('main', files);
  const web = world.addRepository('acme/web', { files: FIXED });
  const path = join(home, 'campaign.yaml');
  function define(text: string, yaml = file) {
    writeFiles(home, { 'campaign.yaml': yaml, 'bump.sh': `#!/bin/sh\necho >> ~/runs\n${text}\n` });
    chmodSync(join(home, 'bump.sh'), 0o755);
  }
  define(script);
  await run(({ run: one, git, store }) => {
    const workshop = {
      git,
      store,
      home,
      scan,
      lock: one.lock,
      client: { version: '1', commit: null },
    };
    return gatherFleet(one, {
      store,
      worktree: false,
      restart: false,
      engine: localEngine(workshop, 2),
    });
  });
  return {
    ...bench,
    web,
    define,
    close: (apply = true) =>
      run(async (session) => closeCampaign(session, await readCampaign(path)), { apply }),
    runs: () =>
      existsSync(join(home, 'runs')) ? readFileSync(join(home, 'runs'), 'utf8').length : 0,
    go: (apply = true, preview = false, limit?: number) =>
      run(
        async (session) =>
          runCampaign(session, await readCampaign(path), { ...bench.options, preview, limit }),
        { apply },
      ),
    status: (withFile = true) =>
      run(async (session) =>
        campaignStatus(session, withFile ? await readCampaign(path) : undefined),
      ),
  };
}
