import type { Choices } from '@codegenie/command-line';
import { builtInProbes, onDemandProbes } from '@codegenie/probes';

const probes = [...builtInProbes.map(({ name }) => name), ...Object.keys(onDemandProbes)];

export const CHOICES: Choices = { probe: probes, '--probe': probes, '--skip': probes };
