import { like } from '@codegenie/fleet-testing';
import { writeFiles } from '@codegenie/testing';
import { appendFileSync, chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCampaign } from '../src';
import { markFor } from '../src/marks';
import { BUMP, FILE, fleetWith, manifest } from './campaigns';

const EVERYWHERE = FILE.replace(/^find: .*\n/, '');
const REWORDED = FILE.replace('Bump lodash', 'Update lodash').replace('Because.', 'Since.');

test("a person's title and text stay, and the evidence is brought up to date", async () => {
  const { api, go, define } = await fleetWith();
  await go();
  const [pull] = api.pulls;
  const first = api.tip('bump');
  define(BUMP, REWORDED);
  await go();
  expect(pull).toMatchObject({ title: 'Update lodash', body: like(/^Since\.\n\n<!--/) });
  pull.title = 'API-1 Mine';
  pull.body = `Read this.\n${pull.body}\n\nFixes #7`.replaceAll('\n', '\r\n');
  define(BUMP, FILE);
  api.push('main');
  expect((await go()).lines).toEqual([like('update done')]);
  expect(pull).toMatchObject({
    title: 'API-1 Mine',
    body: like(/^Read this\.\nSince\.[^]*Fixes #7$/),
  });
  expect(pull.body.match(/(?<=holds at )\w+/g)).toEqual([api.tip('bump')]);
  expect(pull.body).toMatch(/Not known: the transitive npm packages[^]* in what could be read/);
  expect(pull.body).not.toContain(first);
  pull.body = pull.body.replace('The condition', 'I checked. The condition');
  api.push('main');
  await go();
  expect(pull.body).toEqual(like(new RegExp(`I checked\\.[^]*holds at ${api.tip('bump')}`)));
});

test.each([
  ['Bump lodash', 'Because.', 'Update lodash', 'Since.'],
  ['Mine', 'Because. And more.', 'Mine', 'Because. And more.'],
])(
  'a pull request from before the evidence mark, called %s, is updated',
  async (title, text, nextTitle, nextText) => {
    const { api, go, define } = await fleetWith();
    await go();
    const [pull] = api.pulls;
    // Those bodies said nothing of gaps.
    const evidence = /-->\n\n([^]*)\n\n<!--/
      .exec(pull.body)?.[1]
      .replace(/Not known: .*\n\n| in what could be read/g, '');
    const mark = markFor({ title: 'Bump lodash', body: 'Because.' }, api.tip('bump'));
    Object.assign(pull, { title, body: `${text}\n\n${evidence}\n\n${mark}` });
    expect((await go()).lines).toEqual([like('up to date')]);
    define(BUMP, REWORDED);
    await go();
    expect([pull.title, pull.body.split('\n\n<!--')[0]]).toEqual([nextTitle, nextText]);
  },
);

test('a campaign without the newer keys has the digest that its commits already carry', async () => {
  const { home } = await fleetWith();
  expect((await readCampaign(join(home, 'campaign.yaml'))).digest).toBe('955f12dc6ae4a408');
});

test('labels and reviewers are given once, and a draft stays ready once it is', async () => {
  const file = `${FILE}labels: [deps, chore]\nreviewers: ['@ann', acme/web, me]\ndraft: true\n`;
  const { api, world, go, define } = await fleetWith(BUMP, file);
  await expect(go(false)).rejects.toThrow('the reviewer ann was not found');
  Object.assign(world, { users: ['ann', 'bob'], teams: ['acme/web'] });
  api.labels = ['deps'];
  world.inject({ when: /requestReviews/, fault: 'bad_gateway', times: 3 });
  expect(await go()).toMatchObject({ exitCode: 2, lines: [like('could not request reviews')] });
  expect(await go()).toMatchObject({ exitCode: 0 });
  const [pull] = api.pulls;
  expect(pull).toMatchObject({
    labels: ['deps', 'chore'],
    reviewers: ['ann', 'acme/web'],
    isDraft: true,
  });
  Object.assign(pull, { labels: [], reviewers: [], isDraft: false });
  expect((await go()).lines).toEqual([like('up to date')]);
  define(BUMP, file.replace('chore', 'chore, urgent').replace('me]', 'bob]'));
  api.push('main');
  await go();
  expect(pull).toMatchObject({ labels: ['urgent'], reviewers: ['bob'], isDraft: false });
});

test('the commit has its own message, and a sign-off among its trailers', async () => {
  const file = `${FILE}commit_message: "fix: bump\\n\\nRefs: SEC-1"\nsign_off: true`;
  const { api, go, runs } = await fleetWith(BUMP, file);
  await go();
  expect(api.bare.git(['log', '-1', '--format=%s%n%(trailers)', 'bump'])).toMatch(
    /^fix: bump\nRefs: SEC-1\nCodegenie-Campaign: .*\nSigned-off-by: me <me@example\.test>$/,
  );
  expect([(await go()).lines, runs()]).toEqual([[like('up to date')], 1]);
});

test.each(['.gitconfig', 'code/acme/api/.git/config'])(
  'it signs once %s says to',
  async (config) => {
    const { home, api, go, clone } = await fleetWith();
    clone();
    await go();
    writeFiles(home, {
      sign: `#!/bin/sh\ncat >/dev/null\nprintf '\\n[GNUPG:] SIG_CREATED \\n' >&2\nprintf -- '-----BEGIN PGP SIGNATURE-----\\n\\nx\\n-----END PGP SIGNATURE-----\\n'\n`,
    });
    chmodSync(join(home, 'sign'), 0o755);
    appendFileSync(
      join(home, config),
      `[commit]\n\tgpgsign = true\n[gpg]\n\tprogram = ${home}/sign\n`,
    );
    expect((await go()).lines).toEqual([like('update done')]);
    expect(api.bare.git(['cat-file', 'commit', 'bump'])).toContain('gpgsig -----BEGIN');
    expect((await go()).lines).toEqual([like('up to date')]);
  },
);

test('with a base, that branch is judged, changed and proposed to', async () => {
  const { api, web, go, define } = await fleetWith(BUMP, `${FILE}base: develop`);
  web.bare.git(['branch', 'develop', 'main']);
  const base = web.push('develop', { 'package.json': manifest('4.17.19') });
  expect((await go()).lines).toEqual([
    'keep bump: it has no branch develop',
    'open done bump: lodash 4.17.19 in package.json:1',
  ]);
  expect([api.pulls, web.pulls, web.bare.git(['rev-parse', 'bump~'])]).toMatchObject([
    [],
    [{ base: 'develop' }],
    base,
  ]);
  define(BUMP, EVERYWHERE);
  expect((await go(false)).lines).toContain('keep bump: #1 is against develop, and not main');
});

test('without find it is for every repository, and a limit counts only new pull requests', async () => {
  const { world, api, web, go } = await fleetWith('echo hi > NOTICE', EVERYWHERE);
  api.push('main', { NOTICE: 'hi\n' });
  const later = world.addRepository('acme/never-gathered');
  expect((await go(false, false, 1)).headline).toMatch(/^would open 1, defer 2/);
  expect(await go(true, false, 1)).toMatchObject({
    exitCode: 0,
    lines: ['keep bump: it needs no change', like('open done'), 'defer bump: it is over --limit 1'],
  });
  expect([web.read('bump', 'NOTICE'), later.pulls]).toEqual(['hi', []]);
  await go(true, false, 1);
  expect(later.pulls).toMatchObject([{ body: like('The change was gathered at') }]);
});

test("close closes only the campaign's own, keeps their branches, and is final", async () => {
  const { api, web, go, close } = await fleetWith();
  await go();
  web.addPull({ branch: 'bump' });
  expect((await close(false)).lines).toEqual([
    like('close planned #1'),
    like("not this campaign's"),
  ]);
  await close();
  expect([api.pulls, web.pulls, api.tip('bump')]).toMatchObject([
    [{ state: 'CLOSED' }],
    [{ state: 'OPEN' }],
    like(/\w{40}/),
  ]);
  expect((await go()).lines).toEqual([like('closed without being merged')]);
});

test.each(['script: bump.sh', 'prompt: Bump.'])(
  'with %s, the matches are given as JSON',
  async (how) => {
    const work = `cp "$CODEGENIE_MATCHES" ~/matches; cd web; ${BUMP}`;
    const { home, api, go, script } = await fleetWith(work, FILE.replace('script: bump.sh', how), {
      'package.json': '{}',
      'web/package.json':
        '{\n"packageManager": "pnpm@9.0.0",\n"dependencies": { "lodash": "4.17.20" } }',
    });
    script(work);
    await go();
    expect(JSON.parse(readFileSync(join(home, 'matches'), 'utf8'))).toMatchObject([
      {
        match: 'yes',
        name: 'lodash',
        version: '4.17.20',
        project: 'web',
        package_manager: 'pnpm',
        file: 'web/package.json',
        line: 3,
      },
    ]);
    expect(api.bare.git(['diff', '--name-only', 'main', 'bump'])).toBe('web/package.json');
  },
);
