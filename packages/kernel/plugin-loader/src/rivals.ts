import { err, ok, type Result } from '@codegenie/errors';
import type { Probe } from '@codegenie/probe-contract';
import type { Manifest, Scope } from './manifest';
import type { PluginRejected } from './rejection';

/** What is left out counts as matching every scope. */
export interface Situation {
  readonly task?: string;
  readonly languages?: readonly string[];
}

/** A probe, and the plugin that puts it forward: its author, or one that extends its author. */
export interface Offer {
  readonly probe: Probe;
  readonly author: string;
  readonly by: Manifest;
}

const DIMENSIONS = ['tasks', 'languages'] as const;

function isInScope({ tasks, languages }: Scope, situation: Situation): boolean {
  return (
    (tasks.length === 0 || situation.task === undefined || tasks.includes(situation.task)) &&
    (languages.length === 0 ||
      (situation.languages?.some((name) => languages.includes(name)) ?? true))
  );
}

function isWithin(inner: Scope, outer: Scope): boolean {
  return DIMENSIONS.every(
    (key) =>
      outer[key].length === 0 ||
      (inner[key].length > 0 && inner[key].every((name) => outer[key].includes(name))),
  );
}

/** It restricts more of task and language, or the same ones to fewer names. */
function isMoreSpecific(a: Scope, b: Scope): boolean {
  const restrictions = (scope: Scope): number =>
    DIMENSIONS.filter((key) => scope[key].length > 0).length;
  return restrictions(a) > restrictions(b) || (isWithin(a, b) && !isWithin(b, a));
}

function narrowed(own: readonly string[], scope: readonly string[]): readonly string[] {
  if (scope.length === 0) return own;
  return own.includes('*') ? scope : own.filter((name) => scope.includes(name));
}

/** Where the situation has not settled the scope, the probe carries it, so that it is skipped outside it. */
function withScope({ probe, by: { scope } }: Offer, isSettled: boolean): Probe {
  if (isSettled) return probe;
  return {
    ...probe,
    appliesToTasks: narrowed(probe.appliesToTasks, scope.tasks),
    appliesToLanguages: narrowed(probe.appliesToLanguages, scope.languages),
  };
}

/** Chooses among the offers of one probe name: the more specific scope wins, then the higher precedence. */
export function chooseAmong(
  offers: readonly [Offer, ...Offer[]],
  situation: Situation,
): Result<{ probe: Probe; author: string }, PluginRejected> {
  const selected = offers.filter(({ by }) => isInScope(by.scope, situation));
  const specific = selected.filter(
    (offer) => !selected.some((other) => isMoreSpecific(other.by.scope, offer.by.scope)),
  );
  const best = specific.filter(
    (offer) => !specific.some((other) => other.by.precedence > offer.by.precedence),
  );
  const authors = [...new Set(best.map(({ author }) => author))].sort();
  if (authors.length > 1)
    return err({
      kind: 'NameCollision',
      probe: offers[0].probe.name,
      plugins: authors,
      isBuiltIn: false,
    });
  const winner = best[0] ?? offers[0];
  const isSettled =
    best.length > 0 && situation.task !== undefined && situation.languages !== undefined;
  const isOfferedToAll = selected.some(
    ({ author, by }) =>
      author === winner.author && DIMENSIONS.every((key) => by.scope[key].length === 0),
  );
  return ok({ probe: withScope(winner, isSettled || isOfferedToAll), author: winner.author });
}
