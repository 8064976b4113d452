// The rows are packed, and only `@codegenie/symbols` reads them. Their layout may change with any version.
import * as z from 'zod';
import { count, file, maybeText, role, texts } from '../fields';
import { schema as gapsSchema } from '../gaps/facts';

const names = z.array(texts);
const unit = z.strictObject({ names, code: z.string() });
const provided = z.array(texts);

export const schema = z.strictObject({
  languages: z.array(
    z.strictObject({
      language: z.string(),
      rules: z.looseObject({}),
      library: z.array(z.strictObject({ unit, provided })),
    }),
  ),
  batches: z.array(
    z.strictObject({
      files: z.array(z.strictObject({ file, language: z.string(), role, provided })),
      names: z.string(),
    }),
  ),
  names: z.array(names),
  code: texts,
  descriptions: z.array(texts),
  links: z.array(
    z.array(
      z.strictObject({
        specifier: z.string(),
        target: maybeText,
        package: maybeText,
        home: z.string().optional(),
      }),
    ),
  ),
  gaps: gapsSchema.shape.gaps,
});

export const summarySchema = z.strictObject({
  languages: z.array(
    z.strictObject({ language: z.string(), files: count, definitions: count, references: count }),
  ),
});

export type Facts = z.infer<typeof schema>;
