import { openPrograms } from '@codegenie/exec-allowlist';
import { fakeAgents, type AgentScript } from '@codegenie/testing';
import {
  openAccounts,
  parseName,
  refreshAccount,
  requireAccount,
  signIn,
  type SignInEvent,
  type SignInOptions,
} from '../src';

export const WORK = { email: 'work@example.com', id: 'acme' };
export const HOME = { email: 'home@example.com', id: 'own' };

/** An empty account book, with fakes of both CLIs. */
export function makeRig() {
  const fakes = fakeAgents();
  const book = openAccounts(fakes.env);
  const access = {
    programs: openPrograms({ codex: 'install codex', claude: 'install claude' }, fakes.env),
    env: fakes.env,
  };
  const account = (name: string) => requireAccount(book.registry.read(), parseName(name));
  const attempt =
    (mode: SignInOptions['mode']) =>
    async (name: string, login?: AgentScript['login'], options: Partial<SignInOptions> = {}) => {
      const events: SignInEvent[] = [];
      fakes.script({ login });
      await signIn(book, parseName(name), {
        ...access,
        mode,
        hasTerminal: true,
        login: login !== undefined,
        onEvent: (event) => events.push(event),
        ...options,
      });
      return events;
    };
  function refresh(name: string, script: AgentScript = {}, options = {}) {
    fakes.script(script);
    return refreshAccount(book, account(name), { ...access, ...options });
  }
  function survivors() {
    return fakes.log().flatMap(({ pid }) => {
      try {
        return pid !== undefined && process.kill(pid, 0) ? [pid] : [];
      } catch {
        return [];
      }
    });
  }
  return {
    fakes,
    book,
    access,
    account,
    add: attempt('add'),
    repair: attempt('repair'),
    refresh,
    survivors,
  };
}
