// Which of the system's packages are missing, and the commands that install them.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

/**
 * @typedef {'apt-get' | 'dnf' | 'pacman' | 'apk' | 'brew'} Installer
 * @typedef {{ platform: string, path: string, isUbuntu?: boolean, isDebian?: boolean, hasSystemd?: boolean }} System
 * @typedef {object} Need
 * @property {string} name Also the package's name, unless `packages` has another.
 * @property {(system: System) => boolean} isMet
 * @property {Partial<Record<Installer | 'ubuntu', string | null>>} [packages] Null where there is no package.
 * @property {string} [home] Where to get it then.
 * @property {string} [service] One that apt starts on every address, and that the tests do not use.
 */

/** @returns {System} */
export function systemHere() {
  const release = existsSync('/etc/os-release') ? readFileSync('/etc/os-release', 'utf8') : '';
  return {
    platform: process.platform,
    path: process.env.PATH ?? '',
    isUbuntu: /^ID="?ubuntu"?$/m.test(release),
    isDebian: /^ID="?debian"?$/m.test(release),
    hasSystemd: existsSync('/run/systemd/system'),
  };
}

/**
 * @param {System} system
 * @param {string} name
 */
export const findProgram = ({ path }, name) =>
  path
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, name))
    .find((file) => existsSync(file));

/**
 * @param {string[]} names
 * @returns {Need['isMet']}
 */
const onPath =
  (...names) =>
  (system) =>
    names.some((name) => findProgram(system, name));

/**
 * macOS has its sandbox and its keychain built in.
 * @param {string} name
 * @returns {Need['isMet']}
 */
const onLinux = (name) => (system) => system.platform !== 'linux' || onPath(name)(system);

/**
 * Ubuntu's own Chromium is a snap, which cannot start inside the sandbox.
 * @param {System} system
 */
function hasChromium(system) {
  const isSnap = system.isUbuntu && existsSync('/snap/bin/chromium');
  const applications = system.platform === 'darwin' ? ['Google Chrome', 'Chromium'] : [];
  return (
    onPath('google-chrome', ...(isSnap ? [] : ['chromium', 'chromium-browser']))(system) ||
    applications.some((name) => existsSync(`/Applications/${name}.app`))
  );
}

/**
 * Debian's Python cannot make an environment until a second package brings ensurepip.
 * @param {System} system
 */
function hasPythonWithVenv(system) {
  const python = findProgram(system, 'python3');
  return python !== undefined && spawnSync(python, ['-c', 'import ensurepip, venv']).status === 0;
}

/**
 * Debian keeps the server's programs off PATH, in a folder for each version.
 * @param {System} system
 */
function hasPostgresServer(system) {
  const debian = '/usr/lib/postgresql';
  const versions = existsSync(debian) ? readdirSync(debian) : [];
  return onPath('initdb')(system) || versions.some((version) => existsSync(join(debian, version, 'bin/initdb')));
}

/** @type {Need[]} */
export const toRun = [
  { name: 'git', isMet: onPath('git') },
  { name: 'bubblewrap', isMet: onLinux('bwrap') },
  { name: 'socat', isMet: onLinux('socat') },
];

/** @type {Need[]} */
export const toTest = [
  ...toRun,
  {
    name: 'chromium',
    isMet: hasChromium,
    packages: { brew: 'google-chrome', ubuntu: null },
    home: 'https://www.google.com/chrome',
  },
  // Elsewhere it has no package, and Chromium itself does its work, more slowly.
  { name: 'chromium-headless-shell', isMet: (system) => !system.isDebian || onPath('chromium-headless-shell')(system) },
  { name: 'gh', isMet: onPath('gh'), packages: { pacman: 'github-cli', apk: 'github-cli' } },
  { name: 'tmux', isMet: onPath('tmux') },
  { name: 'python3', isMet: hasPythonWithVenv, packages: { 'apt-get': 'python3-venv', pacman: 'python' } },
  { name: 'postgresql', isMet: hasPostgresServer, packages: { dnf: 'postgresql-server' } },
  { name: 'go', isMet: onPath('go'), packages: { 'apt-get': 'golang-go', dnf: 'golang' } },
  {
    name: 'ruby-bundler',
    isMet: onPath('bundle'),
    packages: { dnf: 'rubygem-bundler', brew: 'ruby' },
  },
  {
    name: 'poetry',
    isMet: onPath('poetry'),
    packages: { 'apt-get': 'python3-poetry', pacman: 'python-poetry' },
  },
  { name: 'cargo', isMet: onPath('cargo'), packages: { pacman: 'rust', brew: 'rust' } },
  { name: 'curl', isMet: onPath('curl') },
  { name: 'procps', isMet: onPath('ps'), packages: { dnf: 'procps-ng', pacman: 'procps-ng' } },
  { name: 'dbus', isMet: onLinux('dbus-run-session'), packages: { dnf: 'dbus-daemon' } },
  { name: 'gnome-keyring', isMet: onLinux('gnome-keyring-daemon') },
  { name: 'openssl', isMet: onPath('openssl') },
  {
    name: 'dovecot',
    isMet: ({ platform, path }) => onPath('dovecot')({ platform, path: `${path}${delimiter}/usr/sbin` }),
    packages: { 'apt-get': 'dovecot-imapd' },
    service: 'dovecot',
  },
  { name: 'iproute2', isMet: onLinux('ip'), packages: { dnf: 'iproute' } },
];

/**
 * Few systems package these, and few tests need them. conda-forge has each under its name.
 * @type {Need[]}
 */
export const toTestAll = [
  { name: 'glab', isMet: onPath('glab'), packages: { 'apt-get': null }, home: 'https://gitlab.com/gitlab-org/cli' },
  {
    name: 'actionlint',
    isMet: onPath('actionlint'),
    packages: { 'apt-get': null, dnf: null },
    home: 'https://github.com/rhysd/actionlint',
  },
  { name: 'uv', isMet: onPath('uv'), packages: { 'apt-get': null }, home: 'https://github.com/astral-sh/uv' },
];

/** @type {Record<Installer, string[]>} */
const installers = {
  'apt-get': ['apt-get update', 'apt-get install -y --no-install-recommends'],
  dnf: ['dnf install -y'],
  pacman: ['pacman -S --needed --noconfirm'],
  apk: ['apk add --no-cache'],
  brew: ['brew install'],
};

/** @param {System} system */
const installerOf = (system) =>
  /** @type {Installer[]} */ (Object.keys(installers)).find((name) => findProgram(system, name));

/**
 * Null where the system has no such package, or no installer that this knows.
 * @param {Need} need
 * @param {System} system
 */
export function packageOf({ name, packages = {} }, system) {
  const installer = installerOf(system);
  if (!installer) return null;
  const source = installer === 'apt-get' && system.isUbuntu && 'ubuntu' in packages ? 'ubuntu' : installer;
  return packages[source] === undefined ? name : packages[source];
}

/**
 * The commands to run in turn. None where nothing that is missing has a package.
 * @param {Need[]} missing
 * @param {System} system
 * @param {boolean} isRoot
 * @returns {string[][]}
 */
export function installCommands(missing, system, isRoot) {
  const installer = installerOf(system);
  const names = missing.flatMap((need) => packageOf(need, system) ?? []);
  if (!installer || names.length === 0) return [];
  const sudo = isRoot || installer === 'brew' ? [] : ['sudo'];
  const commands = installers[installer].map((command) => [...sudo, ...command.split(' ')]);
  commands.at(-1)?.push(...names);
  const services = installer === 'apt-get' && system.hasSystemd ? missing.flatMap(({ service }) => service ?? []) : [];
  if (services.length) commands.push([...sudo, 'systemctl', 'disable', '--now', ...services]);
  return commands;
}
