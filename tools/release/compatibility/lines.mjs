// What a release does is written down as lines, one fact to each. A later version may add lines.

function leavesOf(value, path) {
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, `${path}[]`));
  if (typeof value !== 'object' || value === null) return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, `${path}.${key}`));
}

/** Each field and its type. A null says only that the field is there. */
export function fieldLines(label, value) {
  return leavesOf(value, '').flatMap(([path, leaf]) => [
    `${label} has ${path}`,
    ...(leaf === null ? [] : [`${label} has ${path} as a ${typeof leaf}`]),
  ]);
}

export function valueLines(label, value) {
  return leavesOf(value, '').map(
    ([path, leaf]) => `${label} gives ${path} = ${JSON.stringify(leaf)}`,
  );
}

const REQUIREMENT = /^(.*) requires /;

/** A line that is gone is a break, and so is a new requirement of something that was released. */
export function breaksBetween(released, today) {
  const before = new Set(released);
  const now = new Set(today);
  const lost = released.filter((line) => !now.has(line) && !REQUIREMENT.test(line));
  const demanded = today.filter(
    (line) => !before.has(line) && before.has(`${REQUIREMENT.exec(line)?.[1]} exists`),
  );
  return [...lost.map((line) => `no longer: ${line}`), ...demanded.map((line) => `new: ${line}`)];
}
