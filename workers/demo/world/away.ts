// The phone's and Telegram's settings, scripted. Every link leads to a name that is reserved for examples.
import type { Invitation, PhoneStatus } from '../../ports/phone.ts';
import type { DemoCalls } from '../parts.ts';
import { phoneOff, telegramOff } from '../ports.ts';

const url = 'https://phone.example.com';
const invitation = (link: string): Invitation => ({ link, expiresAt: Date.now() + 5 * 60_000 });

export function awayCalls(): DemoCalls {
  let phone: PhoneStatus = { ...phoneOff, networks: [{ name: 'invented', address: '192.168.1.20', kind: 'lan' }] };
  let telegram = telegramOff;
  return {
    'phone.status': () => phone,
    'phone.on': () => (phone = { ...phone, on: true, url }),
    'phone.off': () => (phone = { ...phone, on: false, url: null }),
    'phone.link': () => invitation(`${url}/#pair=only-a-demo`),
    'telegram.status': () => telegram,
    // The token is not kept: a visitor may paste a real one.
    'telegram.connect': () => (telegram = { ...telegram, bot: 'only_a_demo_bot' }),
    'telegram.link': () => invitation('https://telegram.example.com/only-a-demo'),
    'telegram.set': (choices) => (telegram = { ...telegram, ...choices }),
    'telegram.disconnect': () => (telegram = { ...telegram, bot: null }),
  };
}
