import { setFlagsFromString } from 'node:v8';

/** A relay lives all day and mostly waits, so a small heap matters more to it than compiled code. */
export function stayLight(): void {
  // Once a flag has changed, V8 refuses the compiled code that Node ships for its own modules.
  for (const name of ['assert', 'cluster', 'crypto', 'dns', 'http2', 'https', 'worker_threads'])
    process.getBuiltinModule(name);
  for (const flag of ['--optimize-for-size', '--semi-space-growth-factor=1', '--no-opt', '--no-sparkplug'])
    setFlagsFromString(flag);
}

/** The keeper has real computing to do, and V8's flags hold for every thread. */
export function allowCompiling(): void {
  for (const flag of ['--opt', '--sparkplug']) setFlagsFromString(flag);
  tuneForBursts();
}

/** In a short burst of work, Node 20's optimiser and collector take a fifth of the cores. Later releases lack some of these. */
export function tuneForBursts(): void {
  if (!process.versions.node.startsWith('20.')) return;
  const compiler = ['--interrupt-budget=300000', '--max-inlined-bytecode-size-cumulative=150'];
  for (const flag of [...compiler, '--semi-space-growth-factor=1', '--no-parallel-scavenge']) setFlagsFromString(flag);
}
