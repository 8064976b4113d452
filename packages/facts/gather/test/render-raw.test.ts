import { renderRaw } from '../src/render-raw';

test.each([1, 256, 257, 513])('a list of %d rows has one to a line', (length) => {
  const rows = Array.from({ length }, (_, row) => ({ row }));
  const output = { confidence: 'high', warnings: [], errors: [], rawArtifacts: { rows } };
  const text = Buffer.concat(renderRaw(output as never, '1')).toString();
  expect(JSON.parse(text)).toMatchObject({ schema_version: '1', warnings: [], rows });
  expect(text.match(/^ {4}\{"row":\d+\},?$/gm)).toHaveLength(length);
});
