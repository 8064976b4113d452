import type { ImportRules } from '../ecosystem';
import { prefixesOf } from '../names';

/** Well-known distributions whose module has another name. */
const MODULES = new Map(
  Object.entries({
    attrs: 'attr',
    beautifulsoup4: 'bs4',
    djangorestframework: 'rest_framework',
    grpcio: 'grpc',
    'opencv-python': 'cv2',
    pillow: 'PIL',
    protobuf: 'google.protobuf',
    'psycopg2-binary': 'psycopg2',
    pyjwt: 'jwt',
    pyyaml: 'yaml',
    'scikit-learn': 'sklearn',
  }),
);

/** PEP 503. */
export function canonicalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

/** By convention, since no manifest or lock says which modules a distribution has. */
export const imports: ImportRules = {
  importedAs: (name) =>
    [name, name.replace(/^python-/, ''), MODULES.get(name) ?? name].map(canonicalName),
  keysOf: (specifier) => prefixesOf(specifier, '.').map(canonicalName),
  seesFoldersAbove: true,
};
