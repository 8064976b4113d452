import { defineProbe } from '@codegenie/probe-contract';
import { NOT_SELDOM_READ } from '../seldom-read';
import { MAYBE_CODE } from './inputs';

export const languageDetection = defineProbe({
  name: 'language_detection',
  // All names, because a `.gitattributes` can make any file count.
  declaredInputs: [...MAYBE_CODE, NOT_SELDOM_READ, '**/.gitattributes', 'names:**'],
  // A first run reads nearly every source file.
  timeoutSeconds: 120,
  load: () => import('./run'),
});
