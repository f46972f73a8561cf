import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { flagsForBusyCores } from './relay/setup/busy-cores.js';

/** The journeys take longest, so they start first and the short files fill the gaps at the end. */
class JourneysFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isJourney = ({ moduleId }: TestSpecification): boolean => /\/test\/(e2e|web|bench|soak)\//.test(moduleId);
    return (await super.sort(files)).sort((a, b) => Number(isJourney(b)) - Number(isJourney(a)));
  }
}

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Tests run the real claude, git, sandbox and Chromium, which are slow on a busy machine.
    testTimeout: 300_000,
    hookTimeout: 120_000,
    // More than two cores can keep busy, since many tests wait on a program or a clock.
    maxWorkers: 3,
    execArgv: flagsForBusyCores,
    // Each worker loads the engine once, not once for each file. So a test leaves no global changed behind it.
    isolate: false,
    unstubEnvs: true,
    unstubGlobals: true,
    sequence: { sequencer: JourneysFirst },
    expect: { poll: { timeout: 90_000 } },
  },
});
