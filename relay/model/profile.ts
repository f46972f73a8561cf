// What `claude` is given of the person's machine: enough to sign in and reach its API, and no more.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { apiKeyName, type JobInput } from '../../workers/ports/jobs.ts';
import { Failure } from '../../workers/ports/problem.ts';
import { realPath } from '../files/paths.ts';
import { pickVariables, type Machine } from '../machine.ts';
import type { SandboxOptions } from '../sandbox/run.ts';
import { readSecret } from '../secrets/store.ts';
import { awsRegions } from './aws-regions.ts';
import { findClaude } from './find-claude.ts';
import { noStoredKey } from './problems.ts';

export type Profile = Pick<SandboxOptions, 'command' | 'env' | 'read' | 'denyRead' | 'write' | 'hosts'>;

interface Provider {
  variables: string[];
  hosts: string[];
  read: string[];
}

// The sandbox itself passes on the proxy and the certificates. The Keychain files a sign-in under USER.
const commonVariables = [
  ...['USER', 'LANG', 'TZ', 'ANTHROPIC_CUSTOM_HEADERS', 'ANTHROPIC_MODEL'],
  ...['OPUS', 'SONNET', 'HAIKU'].map((alias) => `ANTHROPIC_DEFAULT_${alias}_MODEL`),
];

const ownSettings = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  // Otherwise `@/path` in a ticket would attach that file.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  // Otherwise the CLI may go on without the result of a long command.
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
  MAX_STRUCTURED_OUTPUT_RETRIES: '3',
  // About 15 seconds in all; the default takes three minutes.
  CLAUDE_CODE_MAX_RETRIES: '5',
};

const isOn = (value = ''): boolean => /^(1|true|yes|on)$/i.test(value.trim());

function apiHost({ env }: Machine, variable: string, usual: string): string {
  const address = env[variable];
  if (!address) return usual;
  if (!/^\s*https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new Failure('bad-input', `${variable} is not a web address: write it as https://example.com, or unset it.`);
  }
  const { hostname, port, protocol } = new URL(address);
  return `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
}

const anthropicHost = (machine: Machine): string => apiHost(machine, 'ANTHROPIC_BASE_URL', 'api.anthropic.com');

/** A key in the person's environment is left out: the CLI would pay with it in place of their plan. */
function anthropic(machine: Machine): Provider {
  return {
    variables: ['ANTHROPIC_BASE_URL', 'CLAUDE_CODE_OAUTH_TOKEN'],
    // A subscription's token is renewed at platform.claude.com.
    hosts: [anthropicHost(machine), 'platform.claude.com'],
    read: [],
  };
}

function bedrock(machine: Machine): Provider {
  const { models: region, signOn } = awsRegions(machine);
  return {
    variables: [
      ...['CLAUDE_CODE_USE_BEDROCK', 'ANTHROPIC_BEDROCK_BASE_URL', 'AWS_REGION', 'AWS_DEFAULT_REGION', 'AWS_PROFILE'],
      ...['AWS_BEARER_TOKEN_BEDROCK', 'AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY', 'AWS_SESSION_TOKEN'],
    ],
    hosts: [
      apiHost(machine, 'ANTHROPIC_BEDROCK_BASE_URL', `bedrock-runtime.${region}.amazonaws.com`),
      ...[`bedrock.${region}`, `sts.${region}`, `portal.sso.${signOn}`].map((service) => `${service}.amazonaws.com`),
    ],
    read: [join(machine.home, '.aws')],
  };
}

function vertexHost(region: string): string {
  if (region === 'us' || region === 'eu') return `aiplatform.${region}.rep.googleapis.com`;
  return `${region === 'global' ? '' : `${region}-`}aiplatform.googleapis.com`;
}

function vertex(machine: Machine): Provider {
  const { CLOUD_ML_REGION: region, GOOGLE_APPLICATION_CREDENTIALS: credentials } = machine.env;
  const forOneModel = Object.keys(machine.env).filter(
    (name) => name.startsWith('VERTEX_REGION_CLAUDE_') && machine.env[name],
  );
  return {
    variables: [
      ...['CLAUDE_CODE_USE_VERTEX', 'ANTHROPIC_VERTEX_BASE_URL', 'ANTHROPIC_VERTEX_PROJECT_ID', 'CLOUD_ML_REGION'],
      ...['GOOGLE_APPLICATION_CREDENTIALS', ...forOneModel],
    ],
    hosts: [
      apiHost(machine, 'ANTHROPIC_VERTEX_BASE_URL', vertexHost(region || 'us-east5')),
      ...forOneModel.map((name) => vertexHost(machine.env[name] as string)),
      ...['oauth2.googleapis.com', 'www.googleapis.com'],
    ],
    read: [credentials || join(machine.home, '.config/gcloud/application_default_credentials.json')],
  };
}

function chooseProvider(machine: Machine): Provider {
  if (isOn(machine.env.CLAUDE_CODE_USE_BEDROCK)) return bedrock(machine);
  return isOn(machine.env.CLAUDE_CODE_USE_VERTEX) ? vertex(machine) : anthropic(machine);
}

/** On Linux the sandbox shows the folder that a link leads to, but not the link, so it is made again inside. */
function relink(path: string): string[] {
  const real = realPath(path);
  if (!real || real === path) return [];
  const script = '[ -e "$2" ] || { mkdir -p "${2%/*}" && ln -s "$1" "$2"; }; shift 2; exec "$@"';
  return ['/bin/sh', '-c', script, 'relink', real, path];
}

export const readStoredKey = async (machine: Machine): Promise<string | null> =>
  (await readSecret(machine, apiKeyName))?.trim() || null;

/** Throws when `claude` is missing. Its `command` is always restricted, so no settings file is obeyed. */
export const claudeProfile = (machine: Machine, billing: JobInput<'think'>['billing']): Promise<Profile> =>
  billing === 'key' ? keyProfile(machine) : planProfile(machine);

/** It has an empty HOME, so there is no sign-in to fall back on. */
async function keyProfile(machine: Machine): Promise<Profile> {
  const program = await findClaude(machine);
  const key = await readStoredKey(machine);
  if (!key) throw Failure.from(noStoredKey);
  return {
    command: [program.path, '--restricted'],
    env: {
      ...pickVariables(machine, [...commonVariables, 'ANTHROPIC_BASE_URL']),
      ...ownSettings,
      PATH: program.searchPath,
      ANTHROPIC_API_KEY: key,
    },
    read: program.read,
    write: [],
    hosts: [anthropicHost(machine)],
  };
}

async function planProfile(machine: Machine): Promise<Profile> {
  const program = await findClaude(machine);
  const { home } = machine;
  const provider = chooseProvider(machine);
  const moved = machine.env.CLAUDE_CONFIG_DIR ? resolve(machine.env.CLAUDE_CONFIG_DIR) : undefined;
  const config = moved ?? join(home, '.claude');
  // A renewed token replaces the old one, so a `claude` that could not store it would sign the person out.
  const signIn = [
    ...(existsSync(config) ? [config] : []),
    ...(process.platform === 'darwin' ? [`${config}.lock`, join(home, 'Library/Keychains')] : []),
  ];
  const settings = [join(home, '.claude.json'), join(home, 'Library/Preferences/com.apple.security.plist')];
  return {
    command: [...relink(config), program.path, '--restricted'],
    env: {
      ...pickVariables(machine, [...commonVariables, ...provider.variables]),
      ...ownSettings,
      PATH: program.searchPath,
      HOME: home,
      CLAUDE_CONFIG_DIR: moved,
    },
    read: [...program.read, ...provider.read, ...settings, ...signIn],
    // Live sessions are listed by process id, and on Linux every sandbox has the same ids.
    denyRead: process.platform === 'linux' ? [join(config, 'sessions')].filter((path) => existsSync(path)) : [],
    write: signIn,
    hosts: provider.hosts,
  };
}
