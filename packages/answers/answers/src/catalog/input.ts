// An answer's inputs are plain data and not zod schemas, because every command line loads them.
// The command's flags, the MCP tool's schema and the library's types are all derived from this.

interface ValueTypes {
  readonly text: string;
  /** One text, which a command takes as any number of arguments. */
  readonly words: string;
  /** Relative to the repository, or absolute and inside it. */
  readonly path: string;
  readonly paths: readonly string[];
  /** A whole number above zero. */
  readonly count: number;
  readonly boolean: boolean;
  readonly date: Date;
}

export interface Input {
  /** A list stands for a choice of one, and its first is the default. */
  readonly type: keyof ValueTypes | readonly [string, ...string[]];
  readonly required?: true;
  /** Such as `--since` or `-o,--output`. Without this or `argument`, the command lacks the input. */
  readonly flag?: string;
  /** The name of a positional argument in the usage line. */
  readonly argument?: string;
  /** One line for `--help` and the tool's schema. It may open with a placeholder: `<ref> Take all…`. */
  readonly help?: string;
  /** With false, the MCP tool lacks the input. Bounds keep an agent from asking for too much. */
  readonly tool?: false | { readonly min?: number; readonly max?: number };
}

export type Inputs = Readonly<Record<string, Input>>;

type ValueOf<Type extends Input['type']> = Type extends keyof ValueTypes
  ? ValueTypes[Type]
  : Type[number];

type RequiredIn<Shape extends Inputs> = {
  [Name in keyof Shape]: Shape[Name] extends { required: true } ? Name : never;
}[keyof Shape];

/** What a caller gives for these inputs. */
export type ValuesOf<Shape extends Inputs> = {
  readonly [Name in RequiredIn<Shape>]: ValueOf<Shape[Name]['type']>;
} & {
  readonly [Name in Exclude<keyof Shape, RequiredIn<Shape>>]?: ValueOf<Shape[Name]['type']>;
};
