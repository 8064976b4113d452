/** Manifests are found by content, so every YAML file may be one. Lockfiles and workflows never are. */
export const YAML_FILES = [
  '**/*.{yaml,yml}',
  '!**/pnpm-{lock,workspace}.yaml',
  '!.github/workflows/*',
];
export const CHARTS = ['**/Chart.yaml'];
export const KUSTOMIZATIONS = ['**/kustomization.{yaml,yml}', '**/Kustomization'];
export const TERRAFORM_FILES = ['**/*.{tf,tofu}'];
export const TEMPLATES = '**/templates/**';
