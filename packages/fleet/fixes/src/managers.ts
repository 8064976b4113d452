import { err, ok, type Result } from '@codegenie/errors';
import { obstacleIn } from './attempt';
import type { Files } from './files';
import type { FixOptions } from './options';
import type { Manager, Workbench } from './recipe';
import { RECIPES } from './recipes';
import type { Obstacle } from './report';
import type { Locked } from './snapshot';

/** Opens the recipe that handles the row's file. */
export async function managerFor(
  { file, ecosystem }: Locked,
  files: Files,
  workbench: Workbench,
  { recipes = RECIPES }: FixOptions,
): Promise<Result<Manager, Obstacle>> {
  try {
    const recipe = recipes.find((one) => one.ecosystem === ecosystem && one.handles(file, files));
    if (recipe) return ok(await recipe.open(file, files, workbench));
    return err({
      reason: 'unsupported',
      message: `there is no recipe for ${file}`,
      hint: 'change it with its own package manager',
    });
  } catch (error) {
    return err(obstacleIn(error));
  }
}
