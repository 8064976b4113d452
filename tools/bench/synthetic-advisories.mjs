// A feed of invented advisories in the proportions of npm's: mostly malware, with a page of text each.
import { createWriteStream, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';

export async function writeZip(path, records) {
  mkdirSync(dirname(path), { recursive: true });
  const zip = new ZipFile();
  const written = pipeline(zip.outputStream, createWriteStream(path));
  for (const record of records)
    zip.addBuffer(Buffer.from(JSON.stringify(record)), `${record.id}.json`);
  zip.end();
  await written;
}

function* syntheticAdvisories(first, count) {
  for (let index = first; index < first + count; index += 1) {
    const isMalware = index % 5 > 0;
    // Spread through the alphabet, so that they lie between the names that are looked up.
    const name = `${((index * 2654435761) % 2 ** 32).toString(36)}-invented-${index % 250_000}`;
    const id = isMalware ? `MAL-2099-${index}` : `GHSA-0000-${index.toString(36)}`;
    const events = [{ introduced: '0' }, ...(isMalware ? [] : [{ fixed: `2.${index % 40}.0` }])];
    const versions = Array.from({ length: isMalware ? 2 : 40 }, (_, minor) => `1.${minor}.0`);
    yield {
      id,
      modified: '2025-01-01T00:00:00Z',
      aliases: [isMalware ? `GHSA-1111-${index.toString(36)}` : `CVE-2099-${index}`],
      summary: `${isMalware ? 'Malicious code' : 'Prototype pollution'} in ${name} (npm)`,
      details: `${index.toString(36)} of what it does, and of what to do about it. `.repeat(16),
      severity: isMalware
        ? undefined
        : [{ type: 'CVSS_V3', score: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:H' }],
      affected: [
        { package: { ecosystem: 'npm', name }, ranges: [{ type: 'SEMVER', events }], versions },
      ],
      references: [{ type: 'ADVISORY', url: `https://advisories.example/${id}` }],
    };
  }
}

/** In zips of a thousand, since the writer's time is quadratic in a zip's entries. */
export async function writeSyntheticFeed(folder, count) {
  for (let first = 0; first < count; first += 1000)
    await writeZip(join(folder, `${first}.zip`), syntheticAdvisories(first, 1000));
}
