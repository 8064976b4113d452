name: codegenie diff

# This event may comment on a pull request from a fork. That is safe only while no step checks out,
# installs or runs the pull request's files.
on:
  pull_request_target:

permissions: {}

concurrency:
  group: codegenie-diff-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  comment:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
          package-manager-cache: false

      - name: Install codegenie
        run: npm install --global --install-links "${SOURCE:?set the variable CODEGENIE_SOURCE}"
        env:
          SOURCE: ${{ vars.CODEGENIE_SOURCE }}

      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          fetch-depth: 0

      - name: Fetch the pull request's commits
        run: |
          helper="!f() { echo username=x-access-token; echo password=\$TOKEN; }; f"
          git -c credential.helper="$helper" fetch --no-tags origin "$BASE" "$HEAD"
        env:
          TOKEN: ${{ github.token }}
          BASE: ${{ github.event.pull_request.base.sha }}
          HEAD: ${{ github.event.pull_request.head.sha }}

      - name: Compare the facts
        run: |
          start=$(git merge-base "$BASE" "$HEAD")
          codegenie diff "$start" "$HEAD" --format markdown > "$RUNNER_TEMP/diff.md"
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
          HEAD: ${{ github.event.pull_request.head.sha }}

      - name: Post or update the comment
        shell: node {0}
        env:
          TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          const { GITHUB_API_URL, GITHUB_REPOSITORY, RUNNER_TEMP, NUMBER, TOKEN } = process.env;
          const MARK = '<!-- codegenie:diff -->';
          const diff = require('node:fs').readFileSync(`${RUNNER_TEMP}/diff.md`, 'utf8');

          async function call(method, path, data) {
            const response = await fetch(`${GITHUB_API_URL}/repos/${GITHUB_REPOSITORY}/issues/${path}`, {
              method,
              headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' },
              body: JSON.stringify(data),
            });
            if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}`);
            return response.json();
          }

          // Anyone can write the mark, so the author counts too.
          const isOurs = ({ user, body }) => user?.login === 'github-actions[bot]' && body.startsWith(MARK);

          async function findOurs(page = 1) {
            const comments = await call('GET', `${NUMBER}/comments?per_page=100&page=${page}`);
            return comments.find(isOurs) ?? (comments.length === 100 ? findOurs(page + 1) : undefined);
          }

          findOurs().then((ours) => {
            const comment = { body: `${MARK}\n${diff}` };
            if (ours) return call('PATCH', `comments/${ours.id}`, comment);
            if (!diff.trimEnd().endsWith('\nNo facts changed.')) return call('POST', `${NUMBER}/comments`, comment);
          });
