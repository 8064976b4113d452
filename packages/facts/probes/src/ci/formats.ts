import { azure } from './formats/azure';
import { bitbucket } from './formats/bitbucket';
import { buildkite } from './formats/buildkite';
import { circleci } from './formats/circleci';
import { githubActions } from './formats/github-actions';
import { gitlab } from './formats/gitlab';
import { jenkins } from './formats/jenkins';

export const FORMATS = [azure, bitbucket, buildkite, circleci, githubActions, gitlab, jenkins];
