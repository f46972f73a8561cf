// Turns a plan into the library's settings, and adds the few rules for which it has no setting.
import type { SandboxRuntimeConfig } from '@anthropic-ai/sandbox-runtime';
import type { Plan } from './plan.ts';

/** The library makes this writable in every sandbox, and it holds the files of the person's own sessions. */
const sharedTemporary = '/tmp/claude';

/** Allows nothing. The library is bundled, so it cannot find the programs that it ships. */
export const waitingConfig = (vendor: string): SandboxRuntimeConfig => ({
  network: { allowedDomains: [], deniedDomains: [] },
  filesystem: { denyRead: [], allowWrite: [], denyWrite: [] },
  // The library searches the runner's own folder for files to guard. That has none, so no ripgrep is needed.
  ripgrep: { command: 'true' },
  seccomp: { applyPath: `${vendor}/seccomp/${process.arch}/apply-seccomp` },
  javaAgentJarPath: `${vendor}/java-proxy-agent/srt-proxy-agent.jar`,
});

export function libraryConfig(plan: Plan, platform: NodeJS.Platform): SandboxRuntimeConfig {
  const sockets =
    platform === 'darwin'
      ? // Hiding a folder does not close its sockets on macOS, so only those in the job's own folders are opened.
        { allowLocalBinding: true, allowUnixSockets: plan.write, allowMachLookup: ['com.apple.FSEvents'] }
      : { allowAllUnixSockets: true };
  return {
    network: {
      allowedDomains: [...plan.hosts, ...plan.ports.flatMap((port) => [`localhost:${port}`, `127.0.0.1:${port}`])],
      deniedDomains: [],
      ...(plan.unixSockets && sockets),
    },
    filesystem: {
      denyRead: [...plan.hidden, `${sharedTemporary}/*`],
      // On macOS a writable folder inside a hidden one is not readable unless it is named here.
      allowRead: [...plan.read, ...plan.write],
      allowWrite: plan.write,
      denyWrite: [...plan.denyWrite, sharedTemporary, `/private${sharedTemporary}`],
    },
    // Go programs, such as gh, verify certificates through a system service on macOS.
    enableWeakerNetworkIsolation: platform === 'darwin' && plan.hosts.length > 0,
    allowPty: plan.unixSockets,
  };
}

function replaceOnce(wrapped: string, marker: RegExp, replacement: string): string {
  if (!marker.test(wrapped)) throw new Error('the sandbox library wrote a command of an unknown form');
  return wrapped.replace(marker, replacement);
}

export function tightenLinux(wrapped: string, isRoot: boolean): string {
  // PostgreSQL and Chromium refuse to run as root, and a killed database would leave its shared memory on the host.
  const options = `--unshare-ipc${isRoot ? ' --uid 65534 --gid 65534' : ''}`;
  // Node's pipes are sockets, on which `> /dev/stderr` fails; `cat` puts real pipes in between.
  return `${replaceOnce(wrapped, /^bwrap /, `exec bwrap ${options} `)} > >(exec cat) 2> >(exec cat >&2)`;
}

/** In a Seatbelt profile the last rule that matches wins, so these follow the library's rules for the network. */
export function tightenMac(wrapped: string, { ports, ownPorts, unixSockets }: Plan): string {
  const rules = [
    ...ports.map((port) => `(allow network-outbound (remote ip "localhost:${port}"))`),
    ...ownPorts.map((port) => `(deny network-outbound (remote ip "localhost:${port}"))`),
    ...(unixSockets ? ['(allow ipc-sysv-shm)', '(allow ipc-sysv-sem)'] : []),
  ];
  return `exec ${replaceOnce(wrapped, /^; File read$/m, [...rules, '$&'].join('\n'))}`;
}
