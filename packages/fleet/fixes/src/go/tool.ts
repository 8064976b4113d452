// Runs `go` with the user's proxy settings. No command used here compiles or runs anything.
import { join } from 'node:path';
import { rcLines } from '../documents';
import type { Copy, Workbench } from '../recipe';
import { netrcLogins, withoutLogins, writeNetrc } from '../user/logins';
import { platformConfigOf, textAt, variablesOf } from '../user/settings';

/** Others, such as GOFLAGS and GOAUTH, can name a program. */
const SETTINGS = [
  'GOPROXY',
  'GONOPROXY',
  'GOPRIVATE',
  'GOSUMDB',
  'GONOSUMDB',
  'GOINSECURE',
  'GOVCS',
];

export type Go = (...args: string[]) => Promise<string>;

export function goIn(copy: Copy, cwd: string, workbench: Workbench): Go {
  const saved = textAt(workbench.env.GOENV || join(platformConfigOf(workbench), 'go/env'));
  const own = {
    ...variablesOf(Object.fromEntries(rcLines(saved)), SETTINGS),
    ...variablesOf(workbench.env, SETTINGS),
  };
  const env = {
    ...own,
    ...(copy.isUntrusted && own.GOPROXY && { GOPROXY: withoutLogins(own.GOPROXY) }),
    // A `toolchain` line would have another Go downloaded and run.
    GOTOOLCHAIN: 'local',
    GOWORK: 'off',
    GOMODCACHE: join(copy.cache, 'go'),
    // Otherwise the cache cannot be removed.
    GOFLAGS: '-modcacherw',
  };
  writeNetrc(copy, netrcLogins(workbench));
  // Telemetry starts a process that outlives the command.
  copy.write(join(platformConfigOf({ env: {}, home: copy.home }), 'go/telemetry/mode'), 'off');
  return (...args) => copy.run('go', args, { cwd, env });
}
