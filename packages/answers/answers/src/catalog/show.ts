import { defineAnswer } from './define-answer';

export const show = defineAnswer({
  name: 'show',
  description: "Show an overview, one probe's facts as tables, or a folder or file",
  details: 'The name of a probe comes before a path: "docs" is the probe, and "./docs" the folder.',
  examples: [
    ['The whole repository on one screen', '$0 show'],
    ['Every CI job', '$0 show ci'],
    ['Another folder on one screen', '$0 show ../api'],
  ],
  toolDescription:
    "One probe's facts as tables, each row with its file and line. Without a probe, an overview of all.",
  input: {
    probe: {
      type: 'text',
      required: true,
      argument: 'probe',
      help: "language_detection, build_system, dependencies, ci, containers, deployment, test_inventory, ownership, docs, code_map, symbols, gaps, index_health, or a plugin's",
    },
  },
  needs: [],
  load: () => import('../ask/show'),
});
