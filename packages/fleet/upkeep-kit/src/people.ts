import type { Policy } from '@codegenie/fleet';
import type { Actor } from '@codegenie/github';

export interface People {
  readonly viewer: string;
  isBot(actor: Actor): boolean;
  /** A login, or `@me`, `@bots`, `@people` or `*`. */
  isAmong(actor: Actor | null, names: readonly string[]): boolean;
}

/** An app is `name[bot]` on the web, `app/name` in searches, and `name` here. A person may be called `name` too. */
function isNamed({ login, isApp }: Actor, name: string): boolean {
  const written = name.toLowerCase().replace(/^@/, '');
  const forms = isApp ? [login, `${login}[bot]`, `app/${login}`] : [login];
  if (isApp && login === 'copilot-swe-agent') forms.push('Copilot');
  return forms.some((form) => form.toLowerCase() === written);
}

export function isListed(actor: Actor, names: readonly string[]): boolean {
  return names.some((name) => isNamed(actor, name));
}

/** Without `members`, there is no organisation to be outside of, and only apps and listed bots are bots. */
export function knowPeople(
  viewer: string,
  { humans, bots }: Policy,
  members: readonly string[] | undefined,
): People {
  const inside = members && new Set([viewer, ...members].map((login) => login.toLowerCase()));
  function isBot(actor: Actor): boolean {
    if (isListed(actor, humans.always_human)) return false;
    if (actor.isApp || isListed(actor, [...bots, ...humans.exceptions])) return true;
    return inside !== undefined && !inside.has(actor.login.toLowerCase());
  }
  function is(actor: Actor, name: string): boolean {
    if (name === '@bots' || name === '@people') return isBot(actor) === (name === '@bots');
    if (name !== '@me') return isNamed(actor, name);
    return (actor.isApp ? `${actor.login}[bot]` : actor.login) === viewer;
  }
  return {
    viewer,
    isBot,
    isAmong: (actor, names) =>
      names.some((name) => name === '*' || (actor !== null && is(actor, name))),
  };
}
