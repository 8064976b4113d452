import { deployment } from '../../src/deployment/probe';
import { runProbe } from '../run-probe';

const factsOf = async (tree) => (await runProbe(deployment, tree)).rawArtifacts;

test('a manifest on one line is found, whichever key comes first', async () => {
  const { resources } = await factsOf({
    'a.yaml': '{kind: Pod, apiVersion: v1, metadata: {name: a}}',
  });
  expect(resources).toMatchObject([{ kind: 'Pod', name: 'a' }]);
});

test('an old chart has its dependencies in requirements.yaml', async () => {
  const { charts } = await factsOf({
    'Chart.yaml': 'apiVersion: v1\nname: shop\n',
    'requirements.yaml': 'dependencies: [{ name: redis }]\n',
  });
  expect(charts).toMatchObject([{ dependencies: ['redis'] }]);
});

test.each([
  ['images: { api: shop/api, pullPolicy: Always, registry: example.test/shop }', ['shop/api']],
  ['images: { api: { repository: api, tag: 1.10 }, job: { image: job } }', ['api:1.10', 'job']],
  ['extraImages: [busybox:1]', ['busybox:1']],
  ['logoImage: https://example.test/logo', []],
])('the values %j name the images %j', async (values, images) => {
  const { charts } = await factsOf({ 'Chart.yaml': 'name: shop\n', 'values.yaml': values });
  expect(charts).toMatchObject([{ images }]);
});

test("a volume's image is one of the pod's", async () => {
  const spec = '{ containers: [{ image: a }], volumes: [{ image: { reference: model:1 } }] }';
  const { resources } = await factsOf({
    'a.yaml': `apiVersion: v1\nkind: Pod\nmetadata: { name: a }\nspec: ${spec}`,
  });
  expect(resources).toMatchObject([{ images: ['a', 'model:1'] }]);
});

test.each([
  [
    'image: { repository: a/b, tag: "" }',
    'image: {{ .Values.image.tag | default (printf "v%s" .Chart.AppVersion) }}\nversion: {{ .Values.image.tag | default .Chart.AppVersion }}',
    'a/b:v2.0',
  ],
  [
    'image: { repository: a/b, tag: "1" }',
    'image: {{ .Values.image.repository }}/cart',
    'a/b/{{ name }}:1',
  ],
  ['image: { repo: a/b, tag: "1" }', '', 'a/b:1'],
  ['image: { repo: a, name: b, tag: "1" }', '', 'a/b:1'],
])('a chart with %j and the template %j runs %s', async (values, template, image) => {
  const { rawArtifacts } = await runProbe(deployment, {
    'Chart.yaml': 'name: a\nappVersion: "2.0"',
    'values.yaml': values,
    'templates/a.yaml': template,
  });
  expect(rawArtifacts.charts[0].images).toEqual([image]);
});

test("a custom resource has its own image beside its sidecar's, and its chart", async () => {
  const spec =
    '{ imageName: "a:1", containers: [{ image: "b:1" }], chart: { spec: { chart: c, version: "2" } } }';
  const { rawArtifacts } = await runProbe(deployment, {
    'a.yaml': `apiVersion: a.test/v1\nkind: A\nmetadata: { name: a }\nspec: ${spec}`,
  });
  expect(rawArtifacts.resources).toMatchObject([
    { images: ['a:1', 'b:1'], charts: [{ name: 'c', version: '2' }] },
  ]);
});
