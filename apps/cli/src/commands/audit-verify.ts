import { Command, Option } from 'clipanion';
import { pluginsOption, RepositoryCommand, type Invocation } from './base';

export class AuditVerifyCommand extends RepositoryCommand {
  static override paths = [['audit', 'verify']];

  static override usage = Command.Usage({
    description: 'Check the artifact, the run records and the cache against their digests',
    details:
      'Names each mismatch and exits 4. It is an integrity check, not a signature, and it writes nothing in the repository.',
    examples: [
      ['Check the current folder', '$0 audit verify'],
      ['Also check that the facts still hold', '$0 audit verify --replay'],
    ],
  });

  replay = Option.Boolean('--replay', false, {
    description: 'Also gather again without the cache, elsewhere, and compare',
  });
  plugins = pluginsOption();

  protected async run(invocation: Invocation): Promise<number> {
    const { runAuditVerify } = await import('../actions/audit-verify');
    return runAuditVerify(
      invocation,
      this.repository ?? '.',
      { ...this.places(invocation, this.plugins), replay: this.replay },
      this.json,
    );
  }
}
