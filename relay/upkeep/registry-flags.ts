// npm reads no other tool's settings, so without these flags it would ask the public registry about a private package.
import { projectSettingsOf, routesIn, toRegistries, type NodeToolName } from '../checks/registries/node-settings.ts';
import type { Place } from './scanner.ts';

export function registryFlags(place: Place, tool: NodeToolName): string[] {
  // Yarn inherits from the folders above, and for Yarn 1 `.npmrc` wins.
  const formats = { npm: [], yarn: ['yarn', 'npm'], berry: ['berry'], bun: ['bun'], pnpm: ['pnpm'] } as const;
  const textsOf = (name: string): string[] =>
    tool === 'yarn' || tool === 'berry' ? place.readFromRoot(name) : [place.read(name)];
  const routes = formats[tool].flatMap((format) => textsOf(projectSettingsOf[format]).flatMap(routesIn[format]));
  return Object.entries(toRegistries(routes)).map(([key, url]) => `--${key}=${url}`);
}
