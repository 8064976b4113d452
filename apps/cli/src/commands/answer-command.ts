// Makes a command from an answer's descriptor: its help, its options, and the checks of their values.
import {
  checkValue,
  type Answer,
  type Input,
  type Inputs,
  type ValuesOf,
} from '@codegenie/answers/catalog';
import type { App } from '@codegenie/command-line';
import { Command, Option } from 'clipanion';
import type { Asking } from '../answering/asking';
import { AnswerCommand } from './answer';
import { advisoriesOption, refuseEmptyPaths } from './base';

/** For a command that does more than print its answer, such as writing a file. */
export interface Handler<Shape extends Inputs> {
  readonly input: Shape;
  run(asking: Asking, input: ValuesOf<Shape>): Promise<number>;
}

function optionFor({ type, required, flag, argument, help: description }: Input): unknown {
  if (flag !== undefined) {
    return type === 'boolean'
      ? Option.Boolean(flag, false, { description })
      : Option.String(flag, { description });
  }
  if (type === 'paths' || type === 'words')
    return Option.Rest({ name: argument, required: required ? 1 : 0 });
  return Option.String({ name: argument, required: required === true });
}

function valueOf(input: Input, typed: unknown): unknown {
  if (input.flag !== undefined && input.type === 'path' && typed === '') refuseEmptyPaths(typed);
  if (input.type === 'words' && Array.isArray(typed)) return typed.join(' ');
  const isCount = input.type === 'count' && /^[1-9]\d{0,8}$/.test(String(typed));
  const value = isCount ? Number(typed) : typed;
  checkValue(input.flag ?? 'an argument', input, value);
  return value;
}

export function commandFor<const Shape extends Inputs>(
  answer: Answer,
  handler?: Handler<Shape>,
): App['commands'][number] {
  const { name, description, details, examples } = answer;
  const inputs = Object.entries(handler?.input ?? answer.input).filter(
    ([, { flag, argument }]) => flag !== undefined || argument !== undefined,
  );
  return class extends AnswerCommand {
    static override paths = [[name]];
    static override usage = Command.Usage({
      description,
      details,
      examples: examples.map(([purpose, line]) => [purpose, line]),
    });

    constructor() {
      super();
      if (answer.readsAdvisories) this.advisories = advisoriesOption();
      // clipanion finds options among a command's fields. The prefix keeps them clear of its own, such as `path`.
      for (const [key, input] of inputs) Reflect.set(this, `input:${key}`, optionFor(input));
    }

    protected answer(asking: Asking): Promise<number> {
      const values = inputs.map(([key, input]) => [
        key,
        valueOf(input, Reflect.get(this, `input:${key}`)),
      ]);
      // `valueOf` has checked each one against its input.
      const given = Object.fromEntries(values) as ValuesOf<Shape>;
      return handler ? handler.run(asking, given) : asking.print(answer, given);
    }
  };
}
