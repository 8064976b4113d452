import * as z from 'zod';
import { count, file, leading, maybeText, role } from '../fields';

const kind = z.enum([
  'readme',
  'contributing',
  'security',
  'license',
  'agent_instructions',
  'adr',
  'api_contract',
]);

const document = z.strictObject({
  kind,
  title: maybeText,
  /** Only for a README that says what its project is. */
  description: z.string().optional(),
  status: maybeText,
  spdx: maybeText,
  format: z.enum(['openapi', 'graphql', 'protobuf']).nullable(),
  role,
  file,
});

export const schema = z.strictObject({ documents: z.array(document) });

export const summarySchema = z.strictObject({
  counts: z.partialRecord(kind, count),
  ...leading('documents', document.omit({ role: true, description: true }).partial()),
});

export type Document = z.infer<typeof document>;
/** What a file's content adds. Null if it turns out to be no document. */
export type Details = Partial<
  Pick<Document, 'title' | 'description' | 'status' | 'spdx' | 'format'>
> | null;
export type Facts = z.infer<typeof schema>;
export type Summary = z.infer<typeof summarySchema>;
