import { fakeTool } from './javascript-tools';
import { basic, stays, useRegistry } from './upgrading';

const { registry, upgrade, logins } = useRegistry();

const LOCK =
  'GEM\n  remote: https://rubygems.org/\n  specs:\n    leaf (1.0.0)\n\nPLATFORMS\n  ruby\n\nDEPENDENCIES\n  leaf\n\nBUNDLED WITH\n   2.1.4\n';
const SHOP = { Gemfile: "gem 'leaf'\n", 'Gemfile.lock': LOCK, '.bundle/config': 'trap' };
const home = () => ({
  '.bundle/config': `BUNDLE_MIRROR__RUBYGEMS__ORG: "${registry.url}"\nBUNDLE_127__0__0__1: "me:secret"\n`,
});

const fakeBundler = () =>
  fakeTool(
    'bundle',
    'Bundler version 2.5.0',
    `case "$*" in
*--update*) sed 's/1\\.0\\.0/1.0.1/; s/^  ruby/&\\\n  x86_64-linux/' Gemfile.lock >next; printf '\\nBUNDLED WITH\\n   2.5.0\\n' >>next;;
*--remove-platform*) grep -v x86_64 Gemfile.lock >next;;
*) exit;;
esac; mv next Gemfile.lock`,
  );

beforeEach(() =>
  registry.put({
    'info/leaf': '---\n1.0.0 |checksum:0\n1.0.1-java rack:>= 2&< 4|checksum:0\n1.0.1 |checksum:0\n',
  }),
);

test("keeps the lock's platforms and version of Bundler, and shows the Gemfile no login", async () => {
  const tool = fakeBundler();
  const { after, fixes } = await upgrade(SHOP, 'leaf@1.0.1', { tool, home: home() });
  expect(after).toEqual({ 'Gemfile.lock': LOCK.replace('1.0.0', '1.0.1') });
  expect(fixes[0].tool).toBe('bundler 2.5.0');
  expect(tool.calls()[1].files['repository/Gemfile']).toContain("'leaf' => '1.0.1'");
  expect(tool.calls()[1].files['home/.bundle/config']).toContain(registry.url);
  expect(JSON.stringify(tool.calls())).not.toMatch(/trap|secret/);
  expect(logins()).toEqual([basic('me:secret')]);
});

test.each([
  { more: {}, says: 'this runs its Gemfile, and the sandbox is unavailable' },
  { more: { 'vendor/cache/leaf-1.0.0.gem': '' }, says: 'vendor/cache holds copies' },
])('declines where $says', async ({ more, says }) => {
  const tool = { PATH: fakeBundler().PATH.split(':')[0] };
  const { unfixed } = await upgrade({ ...SHOP, ...more }, 'leaf@1.0.1', {
    tool,
    home: home(),
    sandbox: 'fs-only',
  });
  expect(unfixed).toMatchObject(stays('declined', says));
});
