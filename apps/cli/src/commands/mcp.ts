import { Command } from 'clipanion';
import type { Asking } from '../answering/asking';
import { AnswerCommand } from './answer';
import { advisoriesOption } from './base';

export class McpCommand extends AnswerCommand {
  static override paths = [['mcp']];

  static override usage = Command.Usage({
    description: 'Serve these answers to a coding agent, over MCP on stdio',
    details: 'Its tools are read-only, and see nothing outside the folder that it was started for.',
    examples: [['Add it to Claude Code', 'claude mcp add codegenie -- $0 mcp']],
  });

  override advisories = advisoriesOption();

  protected async answer(asking: Asking): Promise<number> {
    return (await import('../mcp/server')).serve(asking);
  }
}
