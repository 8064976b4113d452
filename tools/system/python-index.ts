import { createHash } from 'node:crypto';
import { zipOf, type Release } from './fixing';

const sha256 = (bytes: string | Buffer) => createHash('sha256').update(bytes).digest('hex');

/** The pages, wheels and metadata of a package index, under `simple/` and `files/`. */
export async function indexFiles(releases: Release[]) {
  const files: Record<string, string | Buffer> = {};
  for (const { name, version, needs } of releases) {
    const required = Object.entries(needs).map(
      ([other, range]) => `Requires-Dist: ${other}${range.replace(/^=/, '==')}\n`,
    );
    const metadata = `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n${required.join('')}`;
    const info = `${name}-${version}.dist-info`;
    const wheel = await zipOf({
      [`${name}.py`]: `VERSION = "${version}"\n`,
      [`${info}/METADATA`]: metadata,
      [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
      [`${info}/RECORD`]: '',
    });
    const file = `${name}-${version}-py3-none-any.whl`;
    const link = `<a href="../../files/${file}#sha256=${sha256(wheel)}" data-core-metadata="sha256=${sha256(metadata)}">${file}</a>\n`;
    files[`files/${file}`] = wheel;
    files[`files/${file}.metadata`] = metadata;
    files[`simple/${name}/`] = `${files[`simple/${name}/`] ?? ''}${link}`;
  }
  return files;
}
