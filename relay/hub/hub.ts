// Where calls from windows, the keeper and the command line meet the journal, the jobs and the lease.
import { callInputs, type CallName } from '../../workers/ports/calls.ts';
import type { Handlers } from '../../workers/ports/call-handlers.ts';
import type { Clock } from '../../workers/ports/clock.ts';
import type { SessionNews } from '../../workers/ports/live-sessions.ts';
import { check, parseRequest } from '../../workers/ports/parse.ts';
import { attempt, Failure, unwrap, type Outcome, type Problem } from '../../workers/ports/problem.ts';
import { toRelay, type FromRelay } from '../../workers/ports/wire.ts';
import { createAlertDesk } from '../desktop/alert-desk.ts';
import type { Jobs } from '../jobs/jobs.ts';
import type { Outputs } from '../jobs/output.ts';
import type { Journal } from '../journal/journal.ts';
import { readSegmentPart } from '../journal/tables.ts';
import type { Machine } from '../machine.ts';
import type { Tokens } from '../server/tokens.ts';
import type { SessionDesk } from '../sessions/desk.ts';
import { createLease } from './lease.ts';
import { machineCalls } from './machine-calls.ts';
import type { Peer } from './peer.ts';
import type { PhoneDesk } from './phone-desk.ts';

export interface HubParts {
  machine: Machine;
  build: string;
  journal: Journal;
  jobs: Jobs;
  outputs: Outputs;
  tokens: Tokens;
  sessions: SessionDesk;
  phone: PhoneDesk;
  clock: Clock;
  startKeeper(connect: (peer: Peer) => Connection): Peer;
  port(): number;
  pairingLink(): string;
  /** Whether the keeper carries on earlier work. A window always does. */
  shouldResume(): boolean;
}

export interface Connection {
  receive(message: unknown): void;
  /** `cause` is why a keeper could not go on. */
  leave(cause?: Problem): void;
}

export interface Hub {
  connect(peer: Peer, deviceId: string | null): Connection;
  /** For a caller that hosts no engine. */
  call(deviceId: string, name: string, input: unknown): Promise<Outcome<unknown>>;
  isIdle(): boolean;
  close(): void;
}

interface Caller {
  peer: Peer | null;
  deviceId: string | null;
  epoch: number | null;
}

/** Whatever writes or has an effect outside is for the engine that holds the lease. */
const engineOnly: CallName[] = [
  'lease.beat',
  'journal.append',
  'job.run',
  'job.end',
  'job.forget',
  'folder.create',
  'folder.register',
  'folder.forget',
  'library.write',
  'connections.forget',
  'seat.tell',
];

export function createHub(parts: HubParts): Hub {
  const { machine, build, journal, jobs, outputs, tokens, sessions, clock } = parts;
  const peers = new Map<Peer, string | null>();
  const onMachine = machineCalls(machine, (command) => lease.send(command));
  let callsUnderWay = 0;
  let isClosed = false;

  function tell(message: FromRelay, except?: Peer | null): void {
    for (const peer of peers.keys()) if (peer !== except) peer.send(message);
  }

  const lease = createLease({
    clock,
    startKeeper: () => parts.startKeeper((peer) => connect(peer, null)),
    announceFree: () => tell({ type: 'lease-free' }),
    mayHaveWork: parts.shouldResume() && !journal.isEmpty(),
  });
  const stopTicking = clock.every(1000, lease.tick);
  const alerts = createAlertDesk({ ...parts, isUnattended: () => parts.shouldResume() && !lease.hasWindow() });

  const handlersFor = ({ peer, deviceId, epoch }: Caller): Handlers => ({
    ...onMachine,
    ...sessions.calls,
    ...parts.phone.calls,
    'lease.ask'(asked) {
      if (!peer || asked.build !== build)
        throw new Failure('refused', 'This engine is from another build of Wheelhouse: reload the page.');
      const granted = lease.ask(peer);
      return granted === null ? null : { epoch: granted, resume: peer.kind === 'window' || parts.shouldResume() };
    },
    'lease.beat'(status) {
      lease.beat(status);
      return null;
    },
    'journal.read': journal.read,
    'journal.rows': journal.readRows,
    'journal.segment': (part) => readSegmentPart(machine.data, part),
    async 'journal.append'(entry) {
      await journal.append(entry, () => lease.isHeld(peer, entry.epoch) && entry.epoch === epoch);
      lease.noteWrite();
      tell({ type: 'entry', entry }, peer);
      return null;
    },
    'command.send': async (command) => unwrap(await lease.send(command)),
    'job.run': jobs.run,
    'job.end': ({ owner }) => jobs.end(owner),
    'job.forget': ({ owner }) => jobs.forget(owner),
    'job.owners': jobs.owners,
    'job.output': outputs.read,
    'alert.show': alerts.show,
    'pairing.link': parts.pairingLink,
    'webhook.make': async ({ goalId }) => ({
      url: `http://127.0.0.1:${parts.port()}/api/webhook/${goalId}`,
      secret: await tokens.makeWebhook(goalId),
    }),
    'webhook.revoke': ({ goalId }) => tokens.revokeWebhook(goalId).then(() => null),
    'devices.list': () => tokens.list().map((device) => ({ ...device, current: device.id === deviceId })),
    async 'devices.revoke'({ id }) {
      await tokens.revoke(id);
      parts.phone.recheck();
      // After this call's own reply has gone.
      for (const [other, owner] of peers) if (owner === id) setImmediate(other.close);
      return null;
    },
  });

  function call(caller: Caller, name: string, input: unknown): Promise<Outcome<unknown>> {
    // Waiting for output is not work, and must not keep a relay from stopping.
    const weight = name === 'job.output' ? 0 : 1;
    callsUnderWay += weight;
    return attempt(() => {
      if (isClosed) throw new Failure('offline', 'Wheelhouse is stopping.');
      if (!Object.hasOwn(callInputs, name)) throw new Failure('not-found', `There is no call "${name}".`);
      const known = name as CallName;
      if (engineOnly.includes(known) && !lease.isHeld(caller.peer, caller.epoch)) {
        throw new Failure('lease-lost', 'Only the engine that holds the lease may do that.');
      }
      return handlersFor(caller)[known](parseRequest<unknown>(callInputs[known], input) as never);
    }).finally(() => (callsUnderWay -= weight));
  }

  function connect(peer: Peer, deviceId: string | null): Connection {
    peers.set(peer, deviceId);
    const tellSessions = (news: SessionNews): unknown => peers.has(peer) && peer.send({ type: 'sessions', news });
    const unfollow = peer.kind === 'window' ? sessions.follow(tellSessions) : undefined;
    return {
      receive(given) {
        const checked = check(toRelay, given);
        if (checked.faults || !peers.has(peer)) return peer.close();
        const message = checked.value;
        if (message.type === 'command-done') return lease.answer(peer, message.commandId, message.outcome);
        const { id, name, input, epoch } = message;
        void call({ peer, deviceId, epoch }, name, input).then((outcome) => peer.send({ type: 'reply', id, outcome }));
      },
      leave(cause) {
        unfollow?.();
        if (peers.delete(peer)) lease.leave(peer, cause);
      },
    };
  }

  return {
    connect,
    call: (deviceId, name, input) => call({ peer: null, deviceId, epoch: null }, name, input),
    isIdle: () => callsUnderWay === 0 && lease.isIdle() && jobs.isIdle() && sessions.isIdle(),
    close() {
      isClosed = true;
      stopTicking();
      alerts.close();
      const connected = [...peers.keys()];
      peers.clear();
      for (const peer of connected) peer.close();
    },
  };
}
