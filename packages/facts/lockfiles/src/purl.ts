import type { EcosystemName } from './model';

const PLAIN = /^[\w.~:-]*$/;

function encode(part: string): string {
  if (PLAIN.test(part)) return part;
  return Array.from(Buffer.from(part), (byte) => {
    const char = String.fromCharCode(byte);
    return byte < 128 && PLAIN.test(char)
      ? char
      : `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
  }).join('');
}

/** The package URL of a name in its canonical form. Names keep their case, but for PyPI's and Composer's. */
export function purlOf(ecosystem: EcosystemName, name: string, version: string | null): string {
  const canonical = ecosystem === 'pypi' || ecosystem === 'composer' ? name.toLowerCase() : name;
  const suffix = version === null ? '' : `@${encode(version)}`;
  if (ecosystem !== 'maven' && PLAIN.test(canonical))
    return `pkg:${ecosystem}/${canonical}${suffix}`;
  const parts = canonical.split(ecosystem === 'maven' ? ':' : '/').filter((part) => part !== '');
  return `pkg:${ecosystem}/${parts.map(encode).join('/')}${suffix}`;
}
