export {
  envelopeSchema,
  SCHEMA_VERSION,
  validateEnvelope,
  type Envelope,
  type ProbeSummary,
} from './envelope';
