import { makeFolder } from '@codegenie/testing';
import { runAgent } from './run-agent';

const { platform } = process;
const pretend = (value: string) => Object.defineProperty(process, 'platform', { value });
beforeEach(() => void pretend('linux'));
afterEach(() => void pretend(platform));

test.each([
  ['linux', 'no D-Bus session bus'],
  ['darwin', 'only on Linux'],
])('on %s with no tray, it says why and points to the terminal', async (system, why) => {
  pretend(system);
  const { status, stderr } = await runAgent(['tray'], { env: { HOME: makeFolder() } });
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`TRAY_UNAVAILABLE: .*${why}.*\nhint: .*account list --watch`));
});
