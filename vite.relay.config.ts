import { isBuiltin } from 'node:module';
import { defineConfig, type Plugin } from 'vite';
import manifest from './package.json' with { type: 'json' };

// Bundled because every job loads it, and installed too for the programs that it ships.
const sandbox = '@anthropic-ai/sandbox-runtime';

const leadingImports = /^(?:#!.*\n)?(?:import .*;\n)+/;
const plainImport = /^import (?:(?:\* as )?([\w$]+)(?:, )?)?(\{.*\})? from "(.+)";$/gm;

function withoutImport(line: string, whole: string | undefined, names: string | undefined, from: string): string {
  if (!isBuiltin(from)) return line;
  const bindings = [whole, names?.replaceAll(' as ', ': ')].filter(Boolean);
  return `const ${bindings.map((binding) => `${binding} = process.getBuiltinModule("${from}")`).join(', ')};`;
}

/** An `import` of one of Node's modules also loads all that it keeps for later, which costs time and memory. */
const leanBuiltIns: Plugin = {
  name: 'lean-built-ins',
  renderChunk: (code) => code.replace(leadingImports, (imports) => imports.replace(plainImport, withoutImport)),
};

/** Most of the sandbox library's code is there to decrypt a job's traffic, which Wheelhouse never asks of it. */
const withoutDecryption: Plugin = {
  name: 'without-decryption',
  enforce: 'pre',
  resolveId: (id, importer) => (id === 'node-forge' && importer?.includes(sandbox) ? '\0no-forge' : null),
  load: (id) => (id === '\0no-forge' ? 'export default { asn1: {}, pki: {} };' : null),
};

const inFolder = (folder: string, names: string): string[] => names.split(' ').map((name) => `${folder}/${name}`);
/** A source is a file without its ending, or a folder with its slash. */
const isSource = (id: string, source: string): boolean =>
  source.endsWith('/') ? id.includes(`/${source}`) : id.endsWith(`/${source}.ts`);

/** Each file costs a start about a millisecond, so what is always loaded together is one. The first match wins. */
const chunks = {
  command: [
    'relay/machine',
    'relay/cli/command',
    'relay/cli/find-command',
    'relay/cli/catalogue',
    'relay/views/output',
  ],
  basics: [
    'relay/program',
    ...inFolder('workers', 'ports/problem ports/journal ports/usage-groupings text/json text/words usage/days'),
  ],
  // Or it would join `usage`, which the relay would then load before it has set V8's flags.
  footprint: ['relay/footprint'],
  transcripts: inFolder(
    'relay/sessions',
    'readers/ places history/share history/transcript history/summary history/tally history/responses',
  ),
  state: inFolder('relay', 'journal/state journal/file journal/tables files/json-file'),
  calls: inFolder('workers/ports', 'calls wire parse clock'),
  usage: inFolder(
    'relay/sessions',
    'usage own-usage history/update history/records history/index-file history/in-threads',
  ),
};
const groups = Object.entries(chunks).map(([name, sources]) => ({
  name,
  test: (id: string) => sources.some((source) => isSource(id, source)),
}));

/** A file that was moved would otherwise drop out of its chunk unnoticed. */
const wholeChunks: Plugin = {
  name: 'whole-chunks',
  buildEnd(error) {
    const ids = [...this.getModuleIds()];
    const lost = Object.values(chunks)
      .flat()
      .filter((source) => !ids.some((id) => isSource(id, source)));
    if (!error && lost.length)
      this.error(`The chunks in vite.relay.config.ts name what is not built: ${lost.join(', ')}`);
  },
};

// Development dependencies are bundled, which makes the command start faster; the rest load from node_modules.
export default defineConfig({
  plugins: [leanBuiltIns, withoutDecryption, wholeChunks],
  publicDir: false,
  logLevel: 'warn',
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies).filter((name) => name !== sandbox) },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/relay',
    license: { fileName: 'licences.md' },
    rolldownOptions: {
      output: {
        // A process keeps the text of each script that it has loaded.
        comments: { legal: true, annotation: false, jsdoc: false },
        codeSplitting: { groups },
      },
      input: {
        wheelhouse: 'relay/cli/main.ts',
        keeper: 'relay/keeper/thread.ts',
        runner: 'relay/sandbox/runner.ts',
        'browse-driver': 'relay/browse/inside/driver.ts',
        'history-child': 'relay/sessions/history/child.ts',
        'history-thread': 'relay/sessions/history/thread.ts',
      },
    },
  },
});
