import { defineAnswer } from './define-answer';

export const outline = defineAnswer({
  name: 'outline',
  description: 'List the signatures in a file or a folder',
  examples: [
    ['Of one file', '$0 outline src/cart.ts'],
    ['What a folder offers', '$0 outline src/billing --exported'],
  ],
  toolDescription:
    'The definitions in a file or folder, as signatures with their lines and without bodies. Call it before reading a long file.',
  input: {
    path: { type: 'path', required: true, argument: 'path' },
    exported: { type: 'boolean', flag: '--exported', help: 'Give only what is exported or public' },
  },
  needs: ['symbols'],
  load: () => import('../ask/outline'),
});
