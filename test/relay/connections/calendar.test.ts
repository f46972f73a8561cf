import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCalendar } from '../../../relay/connections/ical/read-calendar.ts';

const feed = (...parts: string[]) => ['BEGIN:VCALENDAR', 'VERSION:2.0', ...parts, 'END:VCALENDAR', ''].join('\n');
const event = (title: string, ...lines: string[]) =>
  ['BEGIN:VEVENT', ...lines, `UID:${title.split(' ')[0]}`, `SUMMARY:${title}`, 'END:VEVENT'].join('\n');
const read = (text: string | Buffer, now = '2027-03-22T12:00Z', zone = 'UTC') =>
  readCalendar(Buffer.from(text), { now: Date.parse(now), signal: new AbortController().signal, zone });
const utc = (time: number) => new Date(time).toISOString().slice(5, 16).replace('T', ' ');

async function shown(text: string, now?: string, zone?: string) {
  const { items, notes } = await read(text, now, zone);
  return [
    ...items.map(
      ({ title, at, endsAt, days }) => `${title} ${days?.join(' ') ?? `${utc(at)} ${(endsAt - at) / 60_000}m`}`,
    ),
    ...notes,
  ];
}

const berlin = (time: string) => `;TZID=Europe/Berlin:${time}`;
const outlookZone = (name: string) => `BEGIN:VTIMEZONE\nTZID:${name}
BEGIN:STANDARD\nDTSTART:16010101T030000\nTZOFFSETFROM:+0200\nTZOFFSETTO:+0100\nRRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=-1SU;BYMONTH=10\nEND:STANDARD
BEGIN:DAYLIGHT\nDTSTART:16010101T020000\nTZOFFSETFROM:+0100\nTZOFFSETTO:+0200\nRRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=-1SU;BYMONTH=3\nEND:DAYLIGHT
END:VTIMEZONE`;

// Berlin's clocks go forward on 28 March 2027, and back on 31 October.
test.each([
  ['Europe/Berlin', ''],
  ['/mozilla.org/20070129_1/Europe/Berlin', ''],
  ['W. Europe Standard Time', ''],
  ['W. Europe Standard Time', outlookZone('W. Europe Standard Time')],
  ['"(UTC+01:00) Amsterdam, Berlin"', outlookZone('(UTC+01:00) Amsterdam\\, Berlin')],
  ['EST', outlookZone('EST')],
])('a weekly meeting in %s keeps its hour when the clocks change', async (name, definition) => {
  const weekly = event(
    'Sync',
    `DTSTART;TZID=${name}:20150107T090000`,
    `DTEND;TZID=${name}:20150107T093000`,
    'RRULE:FREQ=WEEKLY',
  );
  expect(await shown(feed(weekly, definition))).toEqual(['Sync 03-24 08:00 30m', 'Sync 03-31 07:00 30m']);
});

test.each<[string, string[], string[], string?]>([
  [
    'a skipped hour',
    [`DTSTART${berlin('20270327T023000')}`, 'RRULE:FREQ=DAILY;COUNT=3'],
    ['03-27 01:30 0m', '03-28 01:30 0m', '03-29 00:30 0m'],
  ],
  ['a repeated hour', [`DTSTART${berlin('20271031T023000')}`], ['10-31 00:30 0m'], '2027-10-30T00:00Z'],
  ['a day of 23 hours', [`DTSTART${berlin('20270327T120000')}`, 'DURATION:P1D'], ['03-27 11:00 1380m']],
  [
    'a flight',
    [`DTSTART${berlin('20270323T100000')}`, 'DTEND;TZID=America/New_York:20270323T140000'],
    ['03-23 09:00 540m'],
  ],
  [
    'an end that counts',
    [`DTSTART${berlin('20270323T003000')}`, 'RRULE:FREQ=DAILY;UNTIL=20270323T233000Z'],
    ['03-22 23:30 0m', '03-23 23:30 0m'],
  ],
  [
    'an end as a date',
    ['DTSTART:20270323T180000Z', 'RRULE:FREQ=DAILY;UNTIL=20270324'],
    ['03-23 18:00 0m', '03-24 18:00 0m'],
  ],
  [
    'the last weekday',
    ['DTSTART:20200131T120000Z', 'RRULE:FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1'],
    ['03-31 12:00 0m'],
  ],
  ['a month with no 31st', ['DTSTART:20270131T120000Z', 'RRULE:FREQ=MONTHLY'], [], '2027-02-22T00:00Z'],
  ['a day that never comes', ['DTSTART:20200101T120000Z', 'RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30'], []],
  [
    'a week that starts on Sunday',
    ['DTSTART:20270323T120000Z', 'RRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU;WKST=SU'],
    ['03-23 12:00 0m', '04-04 12:00 0m', '04-06 12:00 0m'],
  ],
  [
    'exceptions in three forms',
    [
      `DTSTART${berlin('20270322T090000')}`,
      'RRULE:FREQ=DAILY;COUNT=5',
      `EXDATE${berlin('20270322T090000,20270323T090000')}`,
      'EXDATE:20270324T080000Z',
      'EXDATE;VALUE=DATE:20270326',
    ],
    ['03-25 08:00 0m'],
  ],
  [
    'extra dates',
    [
      'DTSTART:20200101T090000Z',
      'DURATION:PT1H',
      'RDATE:20270323T100000Z',
      'RDATE;VALUE=PERIOD:20270324T100000Z/PT2H,20270325T100000Z/20270325T101500Z',
    ],
    ['03-23 10:00 60m', '03-24 10:00 120m', '03-25 10:00 15m'],
  ],
  ['a birthday', ['DTSTART;VALUE=DATE:19600325', 'RRULE:FREQ=YEARLY'], ['2027-03-25 2027-03-25']],
  ['a long holiday', ['DTSTART;VALUE=DATE:20270301', 'DTEND;VALUE=DATE:20270324'], ['2027-03-01 2027-03-23']],
  ['a date with no VALUE', ['DTSTART:20270323'], ['2027-03-23 2027-03-23']],
  ['a cancelled event', ['DTSTART:20270323T100000Z', 'STATUS:CANCELLED'], []],
])('%s', async (_, lines, expected, now) => {
  expect(await shown(feed(event('E', ...lines)), now)).toEqual(expected.map((line) => `E ${line}`));
});

const moved = feed(
  event('Yoga moved in', `RECURRENCE-ID${berlin('20270504T180000')}`, 'DTSTART:20270326T060000Z'),
  event('Yoga', `DTSTART${berlin('20270105T180000')}`, 'DURATION:PT1H', 'RRULE:FREQ=WEEKLY;BYDAY=TU,TH'),
  event('Yoga moved out', 'RECURRENCE-ID:20270323T170000Z', 'DTSTART:20270601T060000Z'),
  event(
    'Yoga off',
    `RECURRENCE-ID${berlin('20270325T180000')}`,
    `DTSTART${berlin('20270325T180000')}`,
    'STATUS:CANCELLED',
  ),
  event(
    'Yoga später',
    `RECURRENCE-ID;RANGE=THISANDFUTURE${berlin('20270401T180000')}`,
    `DTSTART${berlin('20270401T200000')}`,
  ),
  event('Guest old', 'RECURRENCE-ID:20270324T100000Z', 'DTSTART:20270324T100000Z', 'SEQUENCE:1'),
  event('Guest', 'RECURRENCE-ID:20270324T100000Z', 'DTSTART:20270324T110000Z', 'SEQUENCE:2'),
  event('Bins', 'DTSTART;VALUE=DATE:20270322', 'RRULE:FREQ=WEEKLY;COUNT=2'),
  event('Bins late', `RECURRENCE-ID${berlin('20270329T000000')}`, 'DTSTART;VALUE=DATE:20270330'),
);

test('a moved occurrence is in its new place only', async () => {
  expect(await shown(moved)).toEqual([
    ...['Bins 2027-03-22 2027-03-22', 'Guest 03-24 11:00 0m', 'Yoga moved in 03-26 06:00 0m'],
    ...[
      'Bins late 2027-03-30 2027-03-30',
      'Yoga 03-30 16:00 60m',
      'Yoga später 04-01 18:00 0m',
      'Yoga später 04-06 18:00 0m',
    ],
  ]);
});

test.each([
  ['', ['Sync 03-23 09:00 0m', 'Sync 03-25 09:00 0m']],
  [';RANGE=THISANDFUTURE', ['Sync 03-23 09:00 0m']],
])('a cancelled occurrence needs no start, and a property no value%s', async (range, expected) => {
  const series = event('Sync', 'DTSTART:20270323T090000Z', 'RRULE:FREQ=DAILY;COUNT=3', 'EXDATE:', 'DTEND;VALUE=DATE:');
  const cancelled = event('Sync', `RECURRENCE-ID${range}:20270324T090000Z`, 'STATUS:CANCELLED', 'RRULE:');
  expect(await shown(feed(series, cancelled))).toEqual(expected);
});

test('line ends, blank lines, letter case, a byte-order mark and a fold at any byte change nothing', async () => {
  const clean = await read(moved);
  const lower = moved.replace(/^(?!UID|SUMMARY).*/gm, (line) => line.toLowerCase());
  const forms = [
    `\ufeff${moved}`,
    lower,
    ...['\r\n', '\r', '\n\n', '  \r\n'].map((end) => moved.replaceAll('\n', end)),
  ];
  for (const form of forms) expect(await read(form)).toEqual(clean);
  const bytes = Buffer.from(moved);
  const folded = async (at: number) => {
    fc.pre(bytes[at - 1] !== 10);
    expect(await read(Buffer.concat([bytes.subarray(0, at), Buffer.from('\r\n '), bytes.subarray(at)]))).toEqual(clean);
  };
  const examples = [[bytes.indexOf('ä') + 1]];
  await fc.assert(fc.asyncProperty(fc.integer({ min: 1, max: bytes.length - 1 }), folded), {
    seed: 1,
    numRuns: 25,
    examples,
  });
});

test("a time with no zone is in the feed's zone, or else in this machine's", async () => {
  const floating = event('Run', 'DTSTART:20270323T070000');
  expect(await shown(feed(floating), undefined, 'Asia/Tokyo')).toEqual(['Run 03-22 22:00 0m']);
  expect(await shown(feed('X-WR-TIMEZONE:Europe/Berlin', floating), undefined, 'Asia/Tokyo')).toEqual([
    'Run 03-23 06:00 0m',
  ]);
});

test('an event that cannot be read is named, and costs no other', async () => {
  const broken = [
    event('Mars', 'DTSTART;TZID=Olympus Mons:20270323T100000'),
    event('Leap', 'DTSTART:20270431T100000Z'),
    event('Tick', 'DTSTART:20270323T100000Z', 'RRULE:FREQ=SECONDLY'),
    event('Odd', 'DTSTART:20270323T100000Z', 'RRULE:FREQ=OFTEN'),
  ];
  expect(await shown(feed(...broken, event('Fine', 'DTSTART:20270323T100000Z')))).toEqual([
    'Fine 03-23 10:00 0m',
    '"Mars" is left out: its time zone "Olympus Mons" is not known.',
    '"Leap" is left out: 20270431T100000Z is not a date.',
    '"Tick" is left out: it repeats more often than hourly.',
    expect.stringContaining('"Odd" is left out'),
  ]);
});

test('a page, a part of a feed and too large a one are refused, and an empty one is empty', async () => {
  await expect(read('')).rejects.toThrow('an empty reply');
  await expect(read('<!doctype html>')).rejects.toThrow('not an iCalendar feed');
  await expect(read(moved.slice(0, -20))).rejects.toThrow('only a part');
  await expect(read(feed('BEGIN:VEVENT\nEND:VEVENT\n'.repeat(50_001)))).rejects.toThrow('over 50000 events');
  expect(await shown(feed())).toEqual([]);
});
