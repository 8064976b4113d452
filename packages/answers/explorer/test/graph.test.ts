import fc from 'fast-check';
import { withoutImplied } from '../src/graph/drawing';
import { BOX, layOut } from '../src/graph/layout';

const NODES = 9;
const graphs = fc
  .uniqueArray(fc.record({ from: fc.nat(NODES - 1), to: fc.nat(NODES - 1), isDev: fc.boolean() }), {
    selector: ({ from, to }) => from * NODES + to,
    maxLength: 24,
  })
  .map((links) => links.filter(({ from, to }) => from !== to));

function reach(links) {
  return Array.from({ length: NODES }, (_, start) => {
    const found = new Set([start]);
    for (const node of found) for (const { from, to } of links) if (from === node) found.add(to);
    return [...found].sort();
  });
}

test('dropping implied links loses no way between two projects, at runtime or at all', () => {
  const runtime = (links) => links.filter(({ isDev }) => !isDev);
  fc.assert(
    fc.property(graphs, (links) => {
      const kept = withoutImplied(links);
      expect([reach(kept), reach(runtime(kept))]).toEqual([reach(links), reach(runtime(links))]);
    }),
    { seed: 1 },
  );
});

test('a line joins its two boxes and crosses none, whatever the cycles', () => {
  fc.assert(
    fc.property(graphs, (links) => {
      const { corners, paths, width, height } = layOut(NODES, links);
      const touches = ({ x, y }, corner) =>
        [corner.x, corner.x + BOX.width].includes(x) && y > corner.y && y < corner.y + BOX.height;
      // A curve stays within the rectangle between its ends.
      const crosses = (a, b, { x, y }) =>
        Math.max(a.x, b.x) > x &&
        Math.min(a.x, b.x) < x + BOX.width &&
        Math.max(a.y, b.y) >= y &&
        Math.min(a.y, b.y) <= y + BOX.height;
      for (const [at, path] of paths.entries()) {
        expect(
          touches(path[0], corners[links[at].from]) && touches(path.at(-1), corners[links[at].to]),
        ).toBe(true);
        expect(
          path.slice(1).filter((b, i) => corners.some((box) => crosses(path[i], b, box))),
        ).toEqual([]);
        expect(path.filter(({ x, y }) => x < 0 || y < 0 || x > width || y > height)).toEqual([]);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});
