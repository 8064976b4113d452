import { campaignBench, like } from '@codegenie/fleet-testing';
import { rebasePulls } from '../src';
import * as work from '../src/agent-work';

test('rebase-pr leaves a pull request to its campaign, until someone else pushes to it', async () => {
  const { api, go, run, clone } = await campaignBench(work);
  const rebase = async () => (await run(rebasePulls, { apply: true })).lines;
  clone();
  api.isStrict = true;
  await go();
  api.push('main');
  expect([await rebase(), (await go()).lines]).toEqual([
    ["keep #1: it is a campaign's; run that again to bring it up to date"],
    [like('update done')],
  ]);
  api.push('bump');
  api.push('main');
  expect(await rebase()).toEqual([like('rebase done')]);
});
