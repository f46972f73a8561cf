import { join } from 'node:path';
import { parse as parseIni } from 'ini';
import { asTable, readSettings } from '../files/settings-files.ts';
import type { Machine } from '../machine.ts';

/** Where the models run, and where single sign-on gives credentials. Each is looked for in the CLI's own order. */
export function awsRegions({ env, home }: Machine): { models: string; signOn: string } {
  // The parser reads `[a.b]` as b inside a.
  const section = (file: string, name: string): Record<string, unknown> =>
    name.split('.').reduce((table, part) => asTable(table[part]), parseIni(readSettings(join(home, '.aws', file))));
  const name = env.AWS_PROFILE || 'default';
  const inConfig = [`profile ${name}`, `profile "${name}"`, ...(name === 'default' ? [name] : [])];
  const sections = [section('credentials', name), ...inConfig.map((heading) => section('config', heading))];
  const setting = (key: string): string | undefined =>
    sections.map((found) => found[key] as string | undefined).find(Boolean);

  const models = env.AWS_REGION || env.AWS_DEFAULT_REGION || setting('region') || 'us-east-1';
  const ofSession = section('config', `sso-session ${setting('sso_session')}`).sso_region as string | undefined;
  return { models, signOn: ofSession || setting('sso_region') || models };
}
