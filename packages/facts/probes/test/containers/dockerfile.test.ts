import { containers } from '../../src/containers/probe';
import { parseImage, runtimeOfImage } from '../../src/images';
import { runProbe } from '../run-probe';

const read = async (Dockerfile) =>
  (await runProbe(containers, { Dockerfile })).rawArtifacts.dockerfiles[0];

test.each([
  ['ARG A=\nFROM x:${A:-1}${A-2}${A:+3}${A+4}', 'x:14'],
  ['ARG A="b" C=$A\nFROM $C', 'b'],
  ['ARG A\nFROM x:$A', 'x:$A'],
  ['FROM x:${TARGETARCH:-amd64}', 'x:${TARGETARCH:-amd64}'],
  ['FROM \\\n\n  x', 'x'],
  ['# note\n# escape=`\nFROM \\\n x', 'x'],
])('the base of %j is %s', async (text, base) => {
  expect((await read(text)).stages).toMatchObject([{ base }]);
});

test.each([
  [
    'FROM a AS b\nCMD x\nFROM b\nCMD ["y"]\nENTRYPOINT ["z"]',
    { entrypoint: ['z'], cmd: ['y'], shell_form: false },
  ],
  [
    'FROM a\nENTRYPOINT [""]\nCMD x   "a  b"',
    { entrypoint: null, cmd: ['x "a  b"'], shell_form: true },
  ],
  ["FROM a\nCMD ['x']", { cmd: ["['x']"], shell_form: true }],
  [
    'FROM a AS b\nHEALTHCHECK CMD x\nENTRYPOINT x\nFROM b\nHEALTHCHECK none\nENTRYPOINT []',
    { healthcheck: false, entrypoint: null },
  ],
  ['FROM a\nUSER root\nFROM b', { user: null }],
  ['# escape=`\nFROM a\nWORKDIR C:\\x\\\nUSER `\n b', { workdir: 'C:\\x\\', user: 'b' }],
  ['FROM a\nRUN echo $((1 << 2)) "<<x" <<<y\nUSER b', { user: 'b' }],
  ['FROM a\nRUN cat << END\nUSER b\nEND', { user: null }],
])('the final image of %j', async (text, final) => {
  expect((await read(text)).final).toMatchObject(final);
});

test.each([
  ['FROM a\nRUN <<X\n', 2],
  ['\nFROM', 2],
])('%j is one warning', async (Dockerfile, line) => {
  expect((await runProbe(containers, { Dockerfile })).warnings).toMatchObject([
    { code: 'BAD_SYNTAX', line },
  ]);
});

test.each([
  ['localhost/a/b', ['localhost', 'a/b', null, null]],
  ['h:1/a:2@sha256:0', ['h:1', 'a', '2', 'sha256:0']],
  ['a:${T:?x}', [null, 'a', null, null]],
  ['${R}/a:1', null],
  ['a:${{ matrix.v }}', null],
])('the parts of %s', (reference, parts) => {
  const image = parseImage(reference);
  expect(image && Object.values(image)).toEqual(parts);
});

test.each([
  ['python:3.12-slim', { name: 'python', version: '3.12' }],
  ['images.example.test/dotnet/sdk:8.0', { name: 'dotnet', version: '8.0' }],
  ['maven:3.9-eclipse-temurin-21-alpine', { name: 'java', version: '21' }],
  ['gradle:8.10-jdk17', { name: 'java', version: '17' }],
  ['tomcat:9.0-jre8-temurin', { name: 'java', version: '8' }],
  ['gcr.io/distroless/nodejs20-debian12', { name: 'node', version: '20' }],
  ['registry.access.redhat.com/ubi9/openjdk-21:1.20', { name: 'java', version: '21' }],
  ['public.ecr.aws/lambda/python:3.12', { name: 'python', version: '3.12' }],
  ['ghcr.io/astral-sh/uv:0.5.1-python3.13-bookworm', { name: 'python', version: '3.13' }],
  ['images.test/docker-hub/node:16', { name: 'node', version: '16' }],
  ['${REGISTRY}/python:3.8-slim', { name: 'python', version: '3.8' }],
  ['images.test/team/node:16', undefined],
  ['${REGISTRY}/node:1.2.0', undefined],
  ['${CI_REGISTRY_IMAGE}/php:8.1', undefined],
  ['images.test/shop-hub/php:8.1', undefined],
  ['maven:3.9', undefined],
  ['node:alpine', undefined],
  ['acme/node:3', undefined],
])('the runtime of %s', (reference, runtime) => {
  expect(runtimeOfImage(reference)).toEqual(runtime);
});

test('lists the images that files are copied or mounted from, and no stage', async () => {
  const { copies_from: copied } = await read(`ARG UV=0.9
FROM a AS build
COPY --link --from=ghcr.io/astral-sh/uv:\${UV} /uv /bin/
RUN --mount=type=bind,from=busybox:1,target=/x tool --from=a/b
FROM b
COPY --from=build /a /a
COPY --from=0 /b /b`);
  expect(copied).toEqual([
    { image: 'ghcr.io/astral-sh/uv:0.9', line: 3 },
    { image: 'busybox:1', line: 4 },
  ]);
});

test.each([
  ['pip install --no-cache-dir Flask==2.0.0 "celery[redis]>=5"', 'pypi flask celery'],
  [
    'python3 -m pip install -U pip wheel && /venv/bin/pip3 install -i https://a.example b',
    'pypi b',
  ],
  ['--mount=type=cache,target=/c uv pip install --system ruff > log', 'pypi ruff'],
  ['npm install -g pm2@5 @scope/cli; npm ci', 'npm pm2 @scope/cli'],
  ['yarn global add serve', 'npm serve'],
  ['gem install rails -v 7.1.0', 'gem rails'],
  ['go install example.com/tool/cmd@v1.2.0', 'golang example.com/tool/cmd'],
  ['cargo install --locked --version 1.0 just', 'cargo just'],
  ['pip install -r requirements/prod.txt -e . --target deps dist/a.whl # the rest', undefined],
  ['pip install ./c $MORE', undefined],
  ['pip install -v a --link-mode copy', 'pypi a'],
  ['npm install -f a', 'npm a'],
  ['go install -v -tags b example.com/a@v1', 'golang example.com/a'],
  ['cargo install a --token Hunter2', 'cargo a'],
  ['gem install a --unheard-of Hunter2', 'gem a …'],
  ['pip install git+https://a.example/b.git', 'pypi …'],
  ['pip install a -r deps/prod.txt', 'pypi a …'],
  ['npm install --omit dev && npm run build', undefined],
  ['go install ./... && cargo install --path cli && bundle install', undefined],
])('RUN %s installs %s by name', async (command, expected) => {
  const { installs } = await read(`FROM a\nRUN ${command}`);
  expect(
    installs
      ?.map((one) => [one.ecosystem, ...one.packages, ...(one.has_others ? ['…'] : [])].join(' '))
      .join(),
  ).toBe(expected);
});
