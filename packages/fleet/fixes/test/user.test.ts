import { makeFolder } from '@codegenie/testing';
import { realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Workbench } from '../src/recipe';
import { installationsOf } from '../src/user/installations';
import { headersFor, loginIn } from '../src/user/logins';

test("a login goes out without TLS only to an address of the user's own", () => {
  const logins = loginIn('https://me:a+b%26@own.test/');
  const sent = (url: string, own: string[] = []) => headersFor(url, logins, own).authorization;
  expect(sent('https://own.test/a')).toBe(`Basic ${btoa('me:a+b&')}`);
  expect(sent('https://own.test.other.test/a')).toBeUndefined();
  expect(sent('http://own.test/a', ['https://own.test/'])).toBeUndefined();
  expect(sent('http://own.test/a', ['http://own.test/'])).toBeDefined();
});

test("the sandbox is shown a tool's environment and its interpreter, and never the home", () => {
  const python = makeFolder({ 'lib/pkgconfig/python3.pc': '' });
  const home = realpathSync(
    makeFolder({
      'pyvenv.cfg': '',
      'bin/python3': '',
      'venvs/poetry/pyvenv.cfg': `home = ${python}/bin\n`,
      'venvs/poetry/bin/poetry': '',
    }),
  );
  symlinkSync(join(home, 'venvs/poetry/bin/poetry'), join(home, 'bin/poetry'));
  const user = { home, env: { PATH: join(home, 'bin') } } as unknown as Workbench;
  expect(installationsOf(user, ['poetry', 'python3'])).toEqual([
    join(home, 'venvs/poetry'),
    python,
  ]);
});
