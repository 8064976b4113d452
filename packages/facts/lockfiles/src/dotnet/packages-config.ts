import { ok } from '@codegenie/errors';
import { children, parseXml } from '@codegenie/parsers';
import { badShape, type Format } from '../format';
import { MANIFESTS } from './files';

type Entry = {
  readonly name: string;
  readonly version: string | null;
  readonly isDev: boolean;
  readonly line: number;
};

export const packagesConfig: Format<Entry[]> = {
  id: 'packages-config',
  files: MANIFESTS['packages-config'],
  parse(bytes) {
    const parsed = parseXml(bytes);
    if (!parsed.ok) return parsed;
    if (parsed.value.name !== 'packages') return badShape('a list of NuGet packages');
    return ok(
      children(parsed.value, 'package').flatMap(({ attributes, line }) => {
        const name = attributes.get('id');
        const version = attributes.get('version') ?? null;
        return name
          ? { name, version, isDev: attributes.get('developmentDependency') === 'true', line }
          : [];
      }),
    );
  },
};
