import { below, nameOf, parentOf } from './paths';

export type Kind = 'unit' | 'integration' | 'e2e';

const END_TO_END = /(?:^|[^a-z\d])(?:e2e|end[-_]?to[-_]?end)(?:$|[^a-z]|tests?)/i;
const INTEGRATION =
  /(?:^|[^a-z])(?:integration|acceptance|functional)(?:[-_.]?(?:tests?|specs?))?(?:$|[/.])/i;

/** What a name such as `tests/e2e`, `integrationTest` or `jest.integration.config.js` says. */
export function kindNamedBy(name: string): Kind | undefined {
  if (END_TO_END.test(name)) return 'e2e';
  return INTEGRATION.test(name) ? 'integration' : undefined;
}

/** By its folders and its suffixes. The stem of a file's name is only what it tests. */
export function kindOfPath(project: string, file: string): Kind {
  const stem = /^[^.]*/.exec(nameOf(file))?.[0] ?? '';
  const marked = /^(?:e2e|integration)$|[-_](?:e2e|integration)_(?:test|spec)$/.test(stem);
  const name = marked ? nameOf(file) : nameOf(file).slice(stem.length);
  return kindNamedBy(`${nameOf(project)}/${parentOf(below(project, file))}/${name}`) ?? 'unit';
}
