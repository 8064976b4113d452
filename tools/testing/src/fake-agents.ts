import * as fs from 'node:fs';
import * as path from 'node:path';
import { makeFolder } from './folders';

/** What the fakes do. `login` is who the next login is for, or how it goes wrong. */
export interface AgentScript {
  readonly login?: { readonly email: string; readonly id?: string } | 'fail' | 'hang';
  /** The result of `account/rateLimits/read`, or the text of its refusal. For Claude, its `rate_limits`. */
  readonly limits?: object | string;
  readonly fault?: 'silent' | 'crash' | 'garbled' | 'stubborn';
}

export interface FakeAgents {
  /** Has `codex`, `claude` and `node` on its PATH, and an empty HOME. */
  readonly env: { readonly PATH: string; readonly HOME: string };
  script(next: AgentScript): void;
  /** Who a home is signed in as. Like a keyring, the fakes file a login under the home's real path. */
  loginOf(home: string): string | undefined;
  /** Every start of a fake (`pid`), and every message that the app-server got (`received`) or wrote (`sent`). */
  log(): { pid?: number; received?: unknown; sent?: unknown }[];
}

/** Stand-ins for the `codex` and `claude` programs. */
export function fakeAgents(): FakeAgents {
  const home = makeFolder({ 'script.json': '{}', 'log.jsonl': '', 'keyring.json': '{}' });
  const bin = makeFolder();
  const read = (name: string): string => fs.readFileSync(path.join(home, name), 'utf8');
  fs.symlinkSync(process.execPath, path.join(bin, 'node'));
  for (const tool of ['codex', 'claude']) {
    const source = `#!/usr/bin/env node\nrequire(${JSON.stringify(path.join(__dirname, `../fake-${tool}.js`))});\n`;
    fs.writeFileSync(path.join(bin, tool), source, { mode: 0o755 });
  }
  return {
    env: { PATH: bin, HOME: home },
    script: (next) => fs.writeFileSync(path.join(home, 'script.json'), JSON.stringify(next)),
    loginOf: (folder) =>
      (JSON.parse(read('keyring.json')) as Record<string, { email: string } | undefined>)[
        fs.realpathSync(folder)
      ]?.email,
    log: () =>
      read('log.jsonl')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line) as object),
  };
}
