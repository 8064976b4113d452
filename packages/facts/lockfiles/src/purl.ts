import { ecosystemOf, type EcosystemName } from './ecosystems';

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

export function purlOf(id: EcosystemName, name: string, version: string | null): string {
  const ecosystem = ecosystemOf(id);
  const { separator = '/', hasCanonicalPurls } = ecosystem;
  const spelled = hasCanonicalPurls ? ecosystem.canonicalName(name) : name;
  const suffix = version === null ? '' : `@${encode(version)}`;
  const path = spelled.includes(separator)
    ? spelled.split(separator).filter(Boolean).map(encode).join('/')
    : encode(spelled);
  return `pkg:${id}/${path}${suffix}`;
}
