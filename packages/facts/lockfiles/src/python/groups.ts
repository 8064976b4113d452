import type { Scope } from '../model';
import type { Listed } from './requirement';

const FOR_PRODUCTION = /^(?:prod|production|runtime|server|web|api|worker)$/i;

/** Groups are meant for development, but an application also keeps in one what only its servers need. */
export function scopeOfGroup(name: string): Scope {
  return FOR_PRODUCTION.test(name) ? 'runtime' : 'dev';
}

/** Whether it is installed with the project itself, and no group has to be asked for. */
export function isOwnNeed({ scope, group }: Pick<Listed, 'scope' | 'group'>): boolean {
  return scope === 'runtime' && !FOR_PRODUCTION.test(group ?? '');
}
