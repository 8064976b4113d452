import { CodegenieError, nearest } from '@codegenie/errors';
import * as z from 'zod';
import type { Backend } from './backends';
import { PromptError, recoded } from './errors';
import { endpoint, id, settings } from './settings';
import { listDefinitions, theOnly, withId } from './sources/catalog';
import type { Files } from './sources/source';

/** The one validator of profiles, wherever they come from. */
export const profile = settings
  .extend({
    format_version: z.literal(1).optional(),
    id,
    model: settings.shape.model.unwrap(),
    endpoint: endpoint.optional(),
    backend: id.optional(),
  })
  // With both, a back end's key could be sent to another server.
  .refine((one) => (one.endpoint === undefined) !== (one.backend === undefined), {
    path: ['endpoint'],
    error: 'or "backend" must be set, but not both',
  });

export type Profile = z.infer<typeof profile>;

export function openAiCompatibleProfile(
  fields: Omit<Profile, 'backend' | 'endpoint'> & { endpoint: string },
): Profile {
  return { ...fields };
}

const BUILT_IN: readonly Profile[] = [
  { id: 'llama-server', backend: 'local', model: 'default' },
  { id: 'openrouter-auto', backend: 'openrouter', model: 'openrouter/auto' },
];

export interface ProfilePlaces {
  readonly inMemory: readonly Profile[];
  readonly configured: Files | undefined;
  readonly fallback: Files | undefined;
  readonly backends: readonly Backend[];
}

export interface FoundProfile {
  readonly profile: Profile;
  readonly origin: 'in_memory' | 'configured' | 'fallback' | 'built_in';
  readonly backend: Backend;
}

export function backendOf(
  { backend: name, endpoint: url = '' }: Profile,
  backends: readonly Backend[],
  place: string,
): Backend {
  const found =
    name === undefined
      ? { id: new URL(url).host, endpoint: url }
      : backends.find((one) => one.id === name);
  if (found) return found;
  const known = backends.map((one) => one.id);
  const guess = nearest(name ?? '', known);
  throw new CodegenieError(
    'CONFIG_BAD_VALUE',
    `${place} names no back end "${name ?? ''}"`,
    guess ? `did you mean "${guess}"?` : `the back ends are ${known.join(', ')}`,
  );
}

function search(places: ProfilePlaces, wanted: string, seen: string[]): FoundProfile | undefined {
  for (const [origin, layer] of [
    ['in_memory', places.inMemory],
    ['configured', places.configured],
    ['fallback', places.fallback],
    ['built_in', BUILT_IN],
  ] as const) {
    const listed = layer && 'read' in layer ? listDefinitions(layer, profile) : [];
    const plain = layer && !('read' in layer) ? layer : [];
    seen.push(...listed.flatMap(({ ids }) => ids), ...plain.map((one) => one.id));
    const inFile = theOnly(withId(listed, wanted));
    const found = inFile?.value ?? plain.find((one) => one.id === wanted);
    if (found)
      return {
        profile: found,
        origin,
        backend: backendOf(found, places.backends, inFile?.placeOf('backend') ?? wanted),
      };
  }
  return undefined;
}

export function findProfile(places: ProfilePlaces, wanted: string): FoundProfile {
  const seen: string[] = [];
  try {
    const found = search(places, wanted, seen);
    if (found) return found;
  } catch (error) {
    throw recoded(error, 'PROFILE_LOAD_FAILED');
  }
  const guess = nearest(wanted, seen);
  throw new PromptError(
    'PROFILE_NOT_FOUND',
    `there is no profile "${wanted}"`,
    guess ? `did you mean "${guess}"?` : `the profiles are ${seen.join(', ')}`,
  );
}
