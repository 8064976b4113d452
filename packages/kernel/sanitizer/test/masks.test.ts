import fc from 'fast-check';
import { maskCredentials } from '../src';

// Tokens are put together here, so that secret scanners find none in this file.
const filler = (length: number) => 'a1'.repeat(length).slice(0, length);
const pem = (edge: string) => `-----${edge} RSA PRIVATE ` + 'KEY-----';
const TOKENS = [
  ...[
    'ghp_',
    'ghs_',
    'github_pat_',
    'glpat-',
    'npm_',
    'pypi-Ag',
    'dckr_pat_',
    'ya29.',
    'xoxb-',
    'sk_live_',
    'sk-',
    'sk-ant-',
    'hf_',
    'hvs.',
    'hooks.slack.com/services/',
  ].map((prefix) => prefix + filler(60)),
  `rubygems_${filler(48)}`,
  `AKIA${filler(16).toUpperCase()}`,
  `AIza${filler(35)}`,
  `SG.${filler(22)}.${filler(43)}`,
  `eyJ${filler(12)}.${filler(12)}.${filler(12)}`,
  `${pem('BEGIN')}\n${filler(60)}\n${pem('END')}`,
];

test.each(TOKENS)('masks token format %#', (token) => {
  expect(maskCredentials(`use ${token}, twice: ${token}`)).toBe('use ***, twice: ***');
});

/** In each, `«…»` is what must become `***`. */
const MASKED = [
  'https://«user:pw»@example.test/x',
  'https://«user:p@ss»@example.test/a@b',
  'https://«user:p/s#s»@example.test',
  'https://«lone»@example.test',
  'https://«lone:»@example.test',
  'redis://«:pw»@example.test and postgres://«u:p$w»@example.test',
  'docker://«u:pw»@example.test/a:1@sha256:ab12',
  'https://example.test/?access_token=«pw»&page=2&sig=«pw»',
  'NPM_TOKEN=«pw» npm publish',
  'SIGNING_KEY=«pw» tool sort_key=name',
  'tool --pass «pw» --db-pass «pw» --bypass cache -pass 1',
  'mvn sonar:sonar -Dsonar.login=«pw» -Dsonar.projectKey=shop -Dsonar.project.key=shop',
  'SONAR_LOGIN=«pw» dotnet sonarscanner begin /d:sonar.login=«"pw"» /k:shop',
  'gradle -Psigning.key=«pw» -PsigningKey=«pw» -Pgradle.publish.key=«pw» -Dpass=«pw»',
  'jarsigner -storepass «pw» -keypass «pw» -Djarsigner.storepass=«pw» a.jar',
  'AZURE_PAT=«pw» vsce publish --pat «pw» --path a',
  'codecov -f a.xml -t «pw»; cargo login «pw»; snyk auth «pw»',
  'dotnet nuget push a.nupkg -k «pw» && twine upload -u me -p «pw» dist',
  `«squ_${filler(40)}»`,
  'DB_PASS=«"two words"» run',
  "API_KEY=«a'b c'd»; run",
  'PASSWORD=«"unclosed»',
  `PASSWORD=«"${'long '.repeat(500)}"»`,
  'echo "SECRET=«pw»" >> "$FILE"',
  'TOKEN=«$A-literal»',
  "TOKEN=«${{ secrets.A || 'pw' }}»",
  '//example.test/:_authToken=«pw»',
  'npm config set //example.test/:_authToken «pw»',
  'docker build --build-arg ANY=«pw» --build-arg=B=«pw» .',
  'tool --password «pw» --api-key=«pw» --token \\\n  «pw» next',
  'docker login -u me -p «pw» example.test',
  'mysql -u root -p«pw» db',
  'curl -' + 'u me:«pw» example.test',
  'curl -H "Authorization: Bearer «pw»" -H "X-Api-Key: «pw»" "$URL"',
  `«${pem('BEGIN')}\ncut short»`,
];

test.each(MASKED.map((marked) => [marked.slice(0, 70), marked]))('masks %j', (_, marked) => {
  const masked = marked.replace(/«[^»]*»/g, '***');
  expect(maskCredentials(marked.replace(/[«»]/g, ''))).toBe(masked);
  expect(maskCredentials(masked)).toBe(masked);
});

test.each([
  'jsonwebtoken',
  'npm install jsonwebtoken csrf-token express',
  'secretstorage==3.3',
  'secretstorage>=3.3',
  'tokenizers=0.15',
  'git+ssh://git@host/x',
  'git@example.test:a/b.git',
  'https://host:8080/@scope/x',
  'https://example.test/a.git@v1',
  'docker://node:20-slim@sha256:ab12',
  'pkg:npm/%40a/b@1',
  'npm:@a/b@1',
  'docker login --password-stdin example.test',
  'gh auth login --with-token < file',
  'mkdir -p out',
  'mvn -Dsonar.login=$SONAR -Dsocial.login=google -Dcompat=1 && docker build -t a .',
  '--mount=type=secret,id=npmrc',
  '${{ secrets.X }}',
  'TOKEN=${{ secrets.X }} A_SECRET="$B" PASSWORD=$(cat file) USE_TOKEN=true',
  'tool --token "${{ secrets.X }}"',
  'echo "TOKEN=${{ secrets.X }}" >> "$GITHUB_ENV"',
  'curl -H "Authorization: Bearer $TOKEN" -H "Accept: text/plain"',
  'https://oauth2:${{ secrets.X }}@example.test https://${TOKEN}@example.test',
  'docker build --build-arg VERSION=$VERSION .',
  `task-${filler(40)}`,
])('leaves %j alone', (text) => {
  expect(maskCredentials(text)).toBe(text);
});

test('masking twice is masking once', () => {
  const words = fc.constantFrom(
    ...TOKENS,
    ...MASKED.map((marked) => marked.replace(/[«»]/g, '')).filter(
      (text) => !text.includes('unclosed'),
    ),
    'x',
    '$A',
    '"b c"',
  );
  fc.assert(
    fc.property(
      fc.array(words, { maxLength: 5 }),
      fc.constantFrom(' ', '\n', ' && '),
      (parts, gap) => {
        const once = maskCredentials(parts.join(gap));
        expect(maskCredentials(once)).toBe(once);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

// At this size, anything worse than linear does not finish.
test.each([
  ['://', '${{a}}'],
  ['://', 'a'],
  ['://', 'a:'],
  ['://', '@sha256:a'],
  ['', '://a:b/'],
  ['', 'a='],
  ['', 'token'],
  ['', 'token="'],
  ['token=', '${{'],
  ['token=', '"a"'],
  ['token=$', 'a'],
  ['', '--token '],
  ['', 'login '],
  ['', 'curl -u '],
  [' ', '-'],
  ['--token', ' '],
  ['', 'eyJ-'],
  ['', '.eyJaaaaaaaa'],
  ['', pem('BEGIN')],
])('gets through %j and a megabyte of %j', (start, unit) => {
  const hostile = start + unit.repeat(2 ** 20 / unit.length);
  expect(maskCredentials(`${TOKENS[0]} ${hostile}!`).slice(0, 4)).toBe('*** ');
});

test.each(['token=', 'token="', 'https://', 'ghp_', 'eyJ', ' --token ', pem('BEGIN')])(
  'has the stack for %j and 20 MB more',
  (start) => {
    expect(() => maskCredentials(start + 'a'.repeat(20 * 2 ** 20))).not.toThrow();
  },
);
