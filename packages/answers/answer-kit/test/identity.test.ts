import { identityOf } from '../src';

type Row = Record<string, string>;

function identity(project: Row | undefined, readme: Row | undefined, folder?: string) {
  const outputs = {
    build_system: {
      rawArtifacts: { projects: project ? [{ path: '.', ...project }] : [] },
      errors: [],
    },
    docs: {
      rawArtifacts: { documents: readme ? [{ kind: 'readme', file: 'README.md', ...readme }] : [] },
      errors: [],
    },
  };
  return identityOf({ outputs, files: [] } as never, folder);
}

test.each<[string, Row | undefined, Row | undefined, string | undefined]>([
  ['the manifest, before the README', { name: 'tea' }, { title: 'The teapot' }, 'tea'],
  ['the README, for a workspace', { name: 'tea-monorepo' }, { title: 'Tea' }, 'Tea'],
  ['the workspace, when nothing else has one', { name: 'tea-parent' }, undefined, 'tea-parent'],
  ['the README, for a name in capitals', { name: 'TEA' }, { title: '{tea}' }, '{tea}'],
  ['capitals that no README spells otherwise', { name: 'TEA' }, undefined, 'TEA'],
  [
    "the first sentence, when the title is a section's",
    {},
    { title: 'Features', description: 'Green Tea is a kettle.' },
    'Green Tea',
  ],
  ['nowhere', undefined, { description: 'This repository is a kettle.' }, undefined],
])('the name comes from %s', (_, project, readme, name) => {
  expect(identity(project, readme).name).toBe(name);
});

test.each([
  ['Boils water', 'Boils water'],
  ['Add your description here', 'A kettle.'],
])('a manifest that says "%s" gives the purpose "%s"', (description, purpose) => {
  expect(identity({ description }, { description: 'A kettle.' }).purpose).toBe(purpose);
});

test('a README in .github speaks for the root alone', () => {
  const readme = { file: '.github/README.md', title: 'Tea' };
  expect(identity(undefined, readme).name).toBe('Tea');
  expect(identity({ name: 'tea' }, readme, 'pot')).toEqual({ name: undefined, purpose: undefined });
});
