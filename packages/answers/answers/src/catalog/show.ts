import { defineAnswer } from './define-answer';

export const show = defineAnswer({
  name: 'show',
  description: "Show an overview, or one probe's facts as tables",
  examples: [
    ['The whole repository on one screen', '$0 show'],
    ['Every CI job', '$0 show ci'],
  ],
  toolDescription: "One probe's complete facts as tables, each row with its file and line.",
  input: {
    probe: {
      type: 'text',
      required: true,
      argument: 'probe',
      help: "language_detection, build_system, dependencies, ci, containers, deployment, test_inventory, ownership, docs, code_map, gaps, index_health, or a plugin's",
    },
  },
  needs: [],
  load: () => import('../ask/show'),
});
