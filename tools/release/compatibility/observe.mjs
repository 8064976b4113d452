import { commandLines, toolLines } from './interfaces.mjs';
import { answerLines, storedLines } from './outputs.mjs';
import { inSandbox } from './sandbox.mjs';

/** Each part's lines for the built `checkout`. A release keeps them in `<part>.txt`. */
export const PARTS = {
  commands: ({ checkout, env }) => inSandbox({ checkout, env }, commandLines),
  tools: ({ checkout, env }) => inSandbox({ checkout, env }, toolLines),
  answers: ({ checkout, env, sample }) => inSandbox({ checkout, env, sample }, answerLines),
  stored: ({ checkout, env, sample, files }) =>
    inSandbox({ checkout, env, sample, files }, storedLines),
};
