// An npm registry on loopback, for the real npm, pnpm, Yarn and Bun. Merge its `env` into a machine's.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { tarball } from '../support/archives.ts';

export interface Version {
  /** What `require` gives. By default, the version. */
  exports?: unknown;
  /** Default: 30. */
  daysOld?: number;
  /** More of its package.json. */
  manifest?: Record<string, unknown>;
}

export interface Advisory {
  name: string;
  range: string;
  title: string;
}

/** Versions are given oldest first. */
export async function startNpmRegistry(packages: Record<string, Record<string, Version>>, advisories: Advisory[] = []) {
  const requests: string[] = [];
  const door = { token: null as string | null, isDown: false };
  const manifestOf = (name: string, version: string) => ({ name, version, ...packages[name][version].manifest });
  const archiveOf = (name: string, version: string) =>
    tarball({
      'package/package.json': JSON.stringify(manifestOf(name, version)),
      'package/index.js': `module.exports = ${JSON.stringify(packages[name][version].exports ?? version)};\n`,
    });
  const distOf = (name: string, version: string) => ({
    tarball: `${url}/${name}/-/${name.split('/').at(-1)}-${version}.tgz`,
    integrity: `sha512-${createHash('sha512').update(archiveOf(name, version)).digest('base64')}`,
    shasum: createHash('sha1').update(archiveOf(name, version)).digest('hex'),
  });

  function packument(name: string) {
    const versions = Object.keys(packages[name]);
    const each = (value) => Object.fromEntries(versions.map((version) => [version, value(version)]));
    return {
      name,
      'dist-tags': { latest: versions.at(-1) },
      versions: each((version) => ({ ...manifestOf(name, version), dist: distOf(name, version) })),
      time: each((version) =>
        new Date(Date.now() - (packages[name][version].daysOld ?? 30) * 86_400_000).toISOString(),
      ),
    };
  }

  const listed = () =>
    advisories.map(({ name, range, title }, index) => ({
      ...{ id: index + 1, module_name: name, title, vulnerable_versions: range, severity: 'high', findings: [] },
      url: `https://advisories.test/${index + 1}`,
    }));

  function answer(path: string, body: Buffer) {
    if (path.endsWith('/security/advisories/bulk')) {
      const asked = JSON.parse(String(body[0] === 0x1f ? gunzipSync(body) : body));
      const names = Object.keys(asked).filter((name) => advisories.some((one) => one.name === name));
      return Object.fromEntries(names.map((name) => [name, listed().filter((one) => one.module_name === name)]));
    }
    if (path.includes('/security/audits')) {
      const vulnerabilities = { info: 0, low: 0, moderate: 0, high: advisories.length, critical: 0 };
      const found = Object.fromEntries(listed().map((one) => [one.id, one]));
      return { actions: [], advisories: found, muted: [], metadata: { vulnerabilities } };
    }
    const [, name, version] = /^\/(.+?)(?:\/-\/.+-(\d+\.\d+\.\d+)\.tgz)?$/.exec(path) ?? [];
    if (!packages[name]) return null;
    return version ? archiveOf(name, version) : packument(name);
  }

  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url!, url).pathname);
    requests.push(path);
    if (door.isDown) return void response.writeHead(503).end();
    if (door.token && request.headers.authorization !== `Bearer ${door.token}`)
      return void response.writeHead(401).end();
    const reply = answer(path, await buffer(request));
    if (Buffer.isBuffer(reply)) return void response.end(reply);
    response.writeHead(reply ? 200 : 404, { 'content-type': 'application/json', 'cache-control': 'no-store' });
    response.end(JSON.stringify(reply ?? { error: 'Not found' }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    /** `packages` and `advisories` may be changed, to publish something, and `door`, to make it private or down. */
    ...{ url, requests, packages, advisories, door },
    env: { NPM_CONFIG_REGISTRY: `${url}/`, PNPM_CONFIG_REGISTRY: `${url}/` },
    /** The package.json and package-lock.json of a project with these versions, each wanted with a caret. */
    lockedProject(versions: Record<string, string>, more: Record<string, unknown> = {}) {
      const entries = Object.entries(versions);
      const root = {
        name: 'app',
        dependencies: Object.fromEntries(entries.map(([name, version]) => [name, `^${version}`])),
      };
      const locked = entries.map(([name, version]) => {
        const { tarball: resolved, integrity } = distOf(name, version);
        return [`node_modules/${name}`, { version, resolved, integrity }];
      });
      const lock = {
        name: 'app',
        lockfileVersion: 3,
        requires: true,
        packages: { '': root, ...Object.fromEntries(locked) },
      };
      return {
        'package.json': `${JSON.stringify({ ...root, ...more }, null, 2)}\n`,
        'package-lock.json': `${JSON.stringify(lock, null, 2)}\n`,
      };
    },
    close: () => void server.close().closeAllConnections(),
  };
}
