import { defineProbe } from '@codegenie/probe-contract';
import { CONTENT_INPUTS } from './inputs';

export const languageDetection = defineProbe({
  name: 'language_detection',
  // All names, because a `.gitattributes` can make any file count.
  declaredInputs: [...CONTENT_INPUTS, 'names:**'],
  // A first run reads nearly every source file.
  timeoutSeconds: 120,
  load: () => import('./run'),
});
