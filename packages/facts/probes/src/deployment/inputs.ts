/** Manifests are found by content, so every YAML file may be one. Lockfiles and workflows never are. */
export const YAML_FILES = [
  '**/*.{yaml,yml}',
  '!**/pnpm-{lock,workspace}.yaml',
  '!.github/workflows/*',
];
/**
 * A repository can hold thousands of JSON files, and each input is hashed. So a manifest in JSON
 * has to be in a likely folder, or have a likely name, unless a kustomization names it.
 */
export const JSON_MANIFESTS = [
  '**/{k8s,.k8s,kube,kubernetes,openshift,.openshift,manifests,deploy,deployment,deployments}/**/*.json',
  '**/*{k8s,deployment,statefulset,daemonset,cronjob,ingress,configmap,pod,service,svc}.json',
];
export const CHARTS = ['**/Chart.yaml'];
export const VALUES_FILES = [
  '**/{values,values[._-]*,*[._-]values}.{yaml,yml}',
  '**/values/*.{yaml,yml}',
  '!**/{secret{,s},secret{,s}[._-]values,values[._-]secret{,s}}.{yaml,yml}',
];
export const KUSTOMIZATIONS = ['**/kustomization.{yaml,yml}', '**/Kustomization'];
export const TERRAFORM_FILES = ['**/*.{tf,tofu}'];
export const TERRAFORM_JSON_FILES = ['**/*.{tf,tofu}.json'];
export const TEMPLATES = '**/templates/**';
