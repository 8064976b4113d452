export const PIPELINE_FILES = {
  github_actions: ['.github/workflows/*.{yml,yaml}'],
  gitlab: ['.gitlab-ci.{yml,yaml}'],
  circleci: ['.circleci/*.{yml,yaml}'],
  azure: [
    '**/{,.}azure-pipeline{,s}{,[._-]*}.{yml,yaml}',
    '**/{azure-pipelines,.azure-pipelines,.azuredevops,.pipelines}/**/*.{yml,yaml}',
  ],
  bitbucket: ['bitbucket-pipelines.yml'],
  buildkite: [
    '.buildkite/**/*.{yml,yaml}',
    'buildkite.{yml,yaml}',
    'buildkite/pipeline.{yml,yaml}',
  ],
  jenkins: ['**/Jenkinsfile{,[._-]*}', '**/*.{Jenkinsfile,jenkinsfile}', '!**/*.{md,txt,html,png}'],
};

/** Those that are read even if no workflow here uses them. */
export const ACTION_FILES = [
  '{,*/,actions/*/}action.{yml,yaml}',
  '.github/actions/**/action.{yml,yaml}',
];
