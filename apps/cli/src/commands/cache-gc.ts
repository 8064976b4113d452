import { Command } from 'clipanion';
import { RepositoryCommand, type Invocation } from './base';

export class CacheGcCommand extends RepositoryCommand {
  static override paths = [['cache', 'gc']];

  static override usage = Command.Usage({
    description: 'Free the space of expired cache entries and old run records',
    details:
      'Removes entries unused for cache_ttl_hours, damaged and orphan blobs, stray temporary files, and records beyond retain_runs. It is safe beside a running gather.',
    examples: [['Collect in the current folder', '$0 cache gc']],
  });

  protected async run(invocation: Invocation): Promise<number> {
    const { runCacheGc } = await import('../actions/cache-gc');
    return runCacheGc(invocation, this.repository ?? '.', this.places(invocation), this.json);
  }
}
