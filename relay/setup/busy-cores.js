/**
 * Node's flags for programs that run side by side on every core. There, what V8 optimises and collects on other threads
 * is not free: it is a fifth of the work. Later releases than 20 lack some of these, and would refuse to start.
 */
export const flagsForBusyCores = process.versions.node.startsWith('20.')
  ? [
      '--interrupt-budget=300000',
      '--max-inlined-bytecode-size-cumulative=150',
      '--single-threaded-gc',
      '--min-semi-space-size=32',
      '--max-semi-space-size=32',
    ]
  : [];
