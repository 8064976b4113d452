import type { Dockerfile } from './facts';

/** The images that a Dockerfile pulls: its stages' bases, and then those that it copies from. */
export function imagesOf({
  stages,
  copies_from = [],
}: Dockerfile): { image: string; line: number }[] {
  const bases = stages.filter((stage) => stage.from_stage === null);
  return [...bases.map(({ base, line }) => ({ image: base, line })), ...copies_from];
}
