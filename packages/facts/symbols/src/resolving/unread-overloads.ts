// A method that is alone in the repository may still have overloads in a supertype from outside.
import { Flag, has, type Declaration } from '../model/declaration';
import { ancestorsOf } from './hierarchy';
import { overriddenBy } from './overriding';
import { isInLibrary } from './unit';
import { instanceOf, type Value } from './value';

const OF_A_REPOSITORY = /^(?:(?:find|save|delete)(?:All)?|findOne|count|exists)$/;

/** Spring Data's repositories have several of each, and an application adds its own. */
export function isBesideInherited({ name, parent }: Declaration): boolean {
  const isRepository = (one: Value): boolean =>
    one.kind === 'outside' && /\w(?:Repository|Executor)$/.test(one.name);
  return (
    OF_A_REPOSITORY.test(name) &&
    parent?.kind === 'interface' &&
    ancestorsOf(instanceOf(parent)).some(isRepository)
  );
}

/** One that overrides a method from outside, such as a reader's `read`, may have siblings there. */
export function mayHaveUnreadOverloads(member: Declaration): boolean {
  if (member.parameters.length > 0 && isBesideInherited(member)) return true;
  if (!has(member, Flag.override) || isInLibrary(member) || member.parameters.length === 0)
    return false;
  return overriddenBy(member).length === 0;
}
