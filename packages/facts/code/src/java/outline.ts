// Java and Kotlin share packages and import each other's classes, so they have one kind of outline.
import type { Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import type { JvmOutline } from './jvm-outline';
import { outlineJava } from './java-outline';
import { outlineKotlin } from './kotlin-outline';

export function outline(source: string, extension: string): Result<JvmOutline, ReadProblem> {
  return extension === '.kt' ? outlineKotlin(source) : outlineJava(source);
}
