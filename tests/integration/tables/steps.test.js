import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readCsv } from '../../support/readers.js';
import { exportedRows, file, fresh, noteOf, output, refusal, sfumato, summary } from '../../support/terminal.js';

const csv = (...lines) => file(`${lines.flat().join('\n')}\n`);
const times = (length, make) => Array.from({ length }, (_, i) => make(i));

/** The prepared columns of an export, by name. */
async function prepared(...args) {
  const rows = await exportedRows(...args);
  const header = Object.keys(rows[0]);
  const own = header.slice(0, header.indexOf('cluster'));
  const cell = (text) => (text !== '' && String(Number(text)) === text ? Number(text) : text);
  return Object.fromEntries(own.map((name) => [name, rows.map((row) => cell(row[name]))]));
}

const PURCHASES = [
  'customer,date,amount,channel,age',
  'A1,2025-01-01,10,web,30',
  'B2,2025-01-11,5,shop,40',
  'A1,2025-01-21,30,shop,30',
  'C3,2025-01-31,100,web,50',
  'A1,2025-01-26,,web,30',
  ',2025-01-15,7,web,',
  'B2,2025-01-12,6,shop,40',
  'D4,2025-01-02,1.1,shop,20',
  'D4,2025-01-03,2.2,web,20',
];

describe('one row for each', () => {
  it('gives counts, sums, means, days and commonest levels', async () => {
    expect(await prepared('cluster', csv(PURCHASES), '--per', 'customer', '--shares', 'channel')).toEqual({
      customer: ['A1', 'B2', 'C3', 'D4'],
      'number of records': [3, 2, 1, 2],
      'days since first date': [30, 20, 0, 29],
      'days since last date': [5, 19, 0, 28],
      'total amount': [40, 11, 100, 3.3],
      'mean amount': [20, 5.5, 100, 1.65],
      channel: ['web', 'shop', 'web', 'shop'],
      age: [30, 40, 50, 20],
      'share of channel shop': [0.3333333333333, 1, 0, 0.5],
      'share of channel web': [0.6666666666667, 0, 1, 0.5],
    });
  });

  it('clusters frequency, recency and the usual amount, and tells of rows with no key', async () => {
    const found = await summary('cluster', csv(PURCHASES), '--per', 'customer');
    expect(found.columns).toEqual(['number of records', 'days since last date', 'mean amount']);
    expect(noteOf(found, 'no-key')).toBe('1 record with no "customer" was left out.');
  });

  it('tells apart thousands of keys, and those that differ only in leading zeros or past 16 digits', async () => {
    const keys = [...times(3000, (i) => `K${i}`), '007', '7', '12345678901234567890', '12345678901234567891'];
    const lines = [0, 1].flatMap((pass) => keys.map((key, i) => `${key},${i + pass}`));
    const table = await prepared('cluster', csv('id,amount', lines), '--per', 'id', '--method', 'fcm');
    expect(table.id.map(String)).toEqual(keys);
    expect(table['total amount']).toEqual(keys.map((_, i) => 2 * i + 1));
  });

  it('joins the rows of keys that repeat only after tens of thousands of others', async () => {
    const lines = [0, 1].flatMap((pass) => times(40_000, (i) => `K${i},${(i % 97) + pass}`));
    const table = await prepared('cluster', csv('id,amount', lines), '--per', 'id', '--method', 'fcm', '-c', '1');
    expect(table.id).toEqual(times(40_000, (i) => `K${i}`));
    expect(table['total amount']).toEqual(times(40_000, (i) => 2 * (i % 97) + 1));
  });

  it('writes a mean to thirteen digits, whatever its size', async () => {
    const amounts = times(400, (i) => (-1) ** i * 1.37 ** (i / 4 - 50));
    const table = await prepared(
      'cluster',
      csv(
        'id,amount',
        amounts.map((own, i) => `K${i},${own}`),
      ),
      '--per',
      'id',
      '--amounts',
      'amount',
      '--method',
      'fcm',
    );
    expect(table['mean amount'].map(Number)).toEqual(amounts.map((own) => Number(own.toPrecision(13))));
  });

  it('filters the purchases or the customers, whichever the condition names', async () => {
    const flags = ['--where', 'number of records>=2', '--per', 'customer', '--where', 'amount>2'];
    const table = await prepared('cluster', csv(PURCHASES), ...flags);
    expect([table.customer, table['total amount']]).toEqual([
      ['A1', 'B2'],
      [40, 11],
    ]);
  });

  it('keeps missing codes out of the sums', async () => {
    const path = csv('id,x', 'a,1', 'a,77', 'a,3', 'b,5', 'b,9', 'c,20');
    expect((await prepared('cluster', path, '--per', 'id', '--missing-in', 'x=77'))['total x']).toEqual([4, 14, 20]);
  });

  it.each([
    [['26-Feb-17', '03-Mar-17', '5 March 2017']],
    [['Feb 26, 2017', 'March 3rd, 2017', '2017-03-05T23:59:00Z']],
    [['26/02/2017', '03/03/2017', '05/03/2017']],
    [['2/26/17 8:26', '3/3/17 9:00', '3/5/17 17:00']],
    [[20170226, 20170303, 20170305]],
    [[1488067200, 1488499200, 1488672000]],
  ])('reads the dates %j', async (dates) => {
    const path = csv(
      'id,date,x',
      dates.map((date, i) => `k${i},"${date}",${i * i}`),
    );
    expect((await prepared('cluster', path, '--per', 'id'))['days since last date']).toEqual([7, 2, 0]);
  });

  it('asks about dates that could be read two ways', async () => {
    const args = ['cluster', csv('id,date,x', 'a,03/04/2025,1', 'b,04/04/2025,2', 'c,04/05/2025,9'), '--per', 'id'];
    expect(await refusal(1, ...args)).toMatch(/03\/04\/2025 could have the day first or the month.*--dates dmy/);
    expect((await prepared(...args, '--dates', 'dmy'))['days since last date']).toEqual([31, 30, 0]);
    expect((await prepared(...args, '--dates', 'mdy'))['days since last date']).toEqual([32, 1, 0]);
  });

  it('does not take a short year that comes first for a day', async () => {
    const of = (...dates) => [
      'cluster',
      csv(
        'id,date,x',
        dates.map((date, i) => `k${i},${date},${i * i}`),
      ),
      '--per',
      'id',
    ];
    const since = async (...args) => (await prepared(...args))['days since last date'];
    const unclear = of('17-02-26', '17-03-03', '17-03-05');
    expect(await refusal(1, ...unclear)).toMatch(/17-02-26 could have the year first or last.*--dates ymd/);
    expect(await since(...unclear, '--dates', 'ymd')).toEqual([7, 2, 0]);
    expect(await since(...of('97-02-26', '97-03-03', '97-03-05'))).toEqual([7, 2, 0]);
    expect(await since(...of('26.02.17', '03.03.17', '05.03.17'))).toEqual([7, 2, 0]);
  });
});

describe('long to wide', () => {
  const wide = (lines, ...more) => prepared('cluster', csv(lines), '--per', 'who', '--across', 'at', ...more);

  it('averages repeats, leaves gaps, and keeps what is constant', async () => {
    const lines = ['who,at,v,kind,w', 'a,10,1,x,1', 'a,2,2,x,2', 'a,2,4,x,3', 'b,2,5,y,4', 'c,10,7,x,5', 'c,2,9,x,6'];
    expect(await wide(lines, '--value', 'v')).toEqual({
      who: ['a', 'b', 'c'],
      kind: ['x', 'y', 'x'],
      2: [3, 5, 9],
      10: [1, '', 7],
    });
  });

  it('keeps a number that each key has once, and can be taught by it', async () => {
    const lines = times(60, (i) => {
      const [who, at] = [Math.floor(i / 3), i % 3];
      return `w${who},${at + 1},${(who % 2) * 10 * at + (i % 7) / 10},${at === 0 && who < 8 ? 1 + (who % 2) : ''}`;
    });
    const call = ['cluster', csv('who,at,v,kind', lines), '--per', 'who', '--across', 'at', '--value', 'v'];
    expect((await summary(...call)).columns).toEqual(['1', '2', '3']);
    const rows = await exportedRows(...call, '--teach', 'kind');
    expect(rows.map(({ cluster }) => Number(cluster))).toEqual(times(20, (who) => 1 + (who % 2)));
  });

  it.each([
    [['Jan', 'Feb', 'Apr', 'Dec']],
    [['week 2', 'week 10', 'week 11']],
    [['0.5h', '0.75h', '2h', '12h']],
    [['30/01/2025', '02/02/2025', '01/03/2025']],
    [['Monday', 'Tuesday', 'Friday']],
  ])('puts %j in that order', async (levels) => {
    const lines = ['a', 'b', 'c'].flatMap((who, i) =>
      levels.toReversed().map((at, j) => `${who},${at},${i * i + j}.5`),
    );
    expect(Object.keys(await wide(['who,at,v', ...lines])).slice(1)).toEqual(levels);
  });

  it('refuses too many columns, and too many cells', async () => {
    const spread = (rows) =>
      refusal(
        1,
        'cluster',
        csv(
          'who,at,v',
          times(rows, (i) => `w${i},t${i},${i % 7}.5`),
        ),
        '--per',
        'who',
        '--across',
        'at',
      );
    expect(await spread(12_000)).toContain('12,001 columns, and the limit is 10,000');
    expect(await spread(9000)).toContain('81,009,000 cells');
  });

  it('names columns after people only when told to', async () => {
    const raters = ['Maria Garcia', 'John Smith', 'Anna Meyer'];
    const lines = ['who,at,v', ...times(12, (i) => `w${i >> 2},${raters[i % 3]},${i}.5`)];
    expect(await refusal(1, 'cluster', csv(lines), '--per', 'who', '--across', 'at')).toContain('--name-columns');
    expect(Object.keys(await wide(lines, '--name-columns'))).toContain('John Smith');
  });
});

describe('transposing', () => {
  it('makes a column of the line of classes, and leaves annotations behind', async () => {
    const lines = [
      'gene,about,s1,s2,s3,s4',
      'Group,,ill,well,ill,well',
      ...times(6, (i) => `G${i},text ${i},${i}.5,2,3,${i + 4}`),
    ];
    const table = await prepared('cluster', csv(lines), '--transpose');
    expect(table).toMatchObject({
      name: ['s1', 's2', 's3', 's4'],
      Group: ['ill', 'well', 'ill', 'well'],
      G5: [5.5, 2, 3, 9],
    });
  });
});

describe('steps that work row by row', () => {
  const PEOPLE = [
    'id,region,age,joined,a,b',
    'p1,North,17,2025-01-01,1,2',
    'p2,north ,18,2025-01-05,3,0',
    'p3,South,45,2025-02-01,5,',
    'p4,Sth,60,2025-02-11,8,4',
    'p5,NA,33,2025-01-20,9,3',
    'p6,,,2025-01-21,2,8',
  ];
  const people = (...flags) => prepared('cluster', csv(PEOPLE), '-c', '1', '--method', 'fcm', ...flags);

  it.each([
    ['region=North,South', 'p1 p2 p3'],
    ['region!=North', 'p3 p4 p5 p6'],
    ['region!=', 'p1 p2 p3 p4'],
    ['age>=18', 'p2 p3 p4 p5'],
    ['age < 45', 'p1 p2 p5'],
    ['age=17.0,60', 'p1 p4'],
    ['joined>2025-01-20', 'p3 p4 p6'],
  ])('keeps the rows where %s', async (condition, ids) => {
    expect((await people('--where', condition)).id.join(' ')).toBe(ids);
  });

  it('says what is wrong with a condition', async () => {
    const fault = (status, condition) => refusal(status, 'cluster', csv(PEOPLE), '--where', condition);
    expect(await fault(1, 'region=East')).toMatch(/No row meets the condition on "region". It holds "North"/);
    expect(await fault(1, 'height>3')).toContain('no column named "height"');
    expect(await fault(1, 'age>old')).toContain('one number');
    expect(await fault(2, 'age')).toContain('--where needs the form');
  });

  it('merges, swaps and restores values', async () => {
    const flags = ['region:South,Sth=North', 'region:North=South', 'region:NA=NA', 'b:=0'];
    const table = await people(...flags.flatMap((text) => ['--recode', text]), '--where', 'region!=');
    expect([table.region, table.b]).toEqual([
      ['South', 'South', 'North', 'North', 'NA'],
      [2, 0, 0, 4, 3],
    ]);
  });

  it('derives columns, also from one another', async () => {
    const flags = [
      '--ratio',
      'r=a,b',
      '--sum',
      's=a,b',
      '--mean',
      'a,b',
      '--difference',
      'd=s,age',
      '--product',
      'p=a,b',
    ];
    expect(await people(...flags, '--days-since', 'joined', '--as-of', '2025-03-01')).toMatchObject({
      r: [0.5, '', '', 2, 3, 0.25],
      s: [3, 3, '', 12, 12, 10],
      'mean of a and b': [1.5, 1.5, 5, 6, 6, 5],
      d: [-14, -15, '', -48, -21, ''],
      p: [2, 0, '', 32, 27, 16],
      'days since joined': [59, 55, 28, 18, 40, 39],
    });
  });

  it('averages replicates by their names', async () => {
    const path = csv('gene,0h_rep1,0h_rep2,6h_rep1,6h_rep2', 'g1,1,2,5,', 'g2,3,4,7,8.5', 'g3,9,9.5,1,2');
    expect(await prepared('cluster', path, '--average-replicates')).toEqual({
      gene: ['g1', 'g2', 'g3'],
      '0h': [1.5, 3.5, 9.25],
      '6h': [5, 7.75, 1.5],
    });
  });

  const SURVEY = [
    'id,income,q1,q2,q3,q4',
    'a,900,1,2,4,5',
    'b,500,4,4,4,4',
    'c,700,5,5,3,',
    'd,100,2,1,2,1',
    'e,300,1,5,2,5',
  ];

  it('centres the answers, and no other column', async () => {
    expect(await prepared('cluster', csv(SURVEY), '--center-rows')).toMatchObject({
      income: [900, 500, 700, 100, 300],
      q1: [-2, 0, 0.6666666666667, 0.5, -2.25],
    });
  });

  it('leaves the roles of the other columns as they were', async () => {
    const answers = ['Strongly disagree', 'Disagree', 'Neutral', 'Agree', 'Strongly agree'];
    const lineOf = (i) =>
      [20 + ((i * 7) % 50), ...times(6, (q) => answers[(i * (q + 1) + (i >> 3) * q + (i >> 4)) % 5])].join();
    const path = csv('age,q1,q2,q3,q4,q5,q6', times(120, lineOf));
    const questions = times(6, (q) => `q${q + 1}`);
    expect((await summary('cluster', path, '--method', 'fcm')).columns).toEqual(questions);
    expect((await summary('cluster', path, '--method', 'fcm', '--center-rows')).columns).toEqual(questions);
  });

  it('finds straight lines before it reverses a scale, whose ends are those of the battery', async () => {
    const table = await prepared('cluster', csv(SURVEY), '--reverse', 'q3', '--drop-straight-liners');
    expect([table.id.join(''), table['q3 (reversed)']]).toEqual(['acde', [2, 3, 4, 4]]);
  });
});

describe('saved steps', () => {
  const fit = (name, ...flags) => output(name, 'cluster', csv(PURCHASES), '--per', 'customer', ...flags);
  const LATER = ['Customer,Amount,Date', 'Z9,4,2025-03-01', 'Z9,0,2025-03-02', 'Y8,90,2025-03-30', 'Z9,8,2025-03-10'];

  it('prepare a later file, even one with another name for a column', async () => {
    const model = await fit('model.json', '--where', 'amount>0');
    const expected = { 'number of records': [2, 1], 'days since last date': [20, 0], 'mean amount': [6, 90] };
    expect(await prepared('predict', model, csv(LATER))).toMatchObject(expected);
    const renamed = csv('client,Amount,Date', LATER.slice(1));
    expect(await refusal(1, 'predict', model, renamed)).toContain('--map "customer=');
    expect(await prepared('predict', model, renamed, '--map', 'customer=client')).toMatchObject(expected);
  });

  it('give the same memberships from the raw file, its prepared export and its project', async () => {
    const [model, rows, project] = [await fit('m.json'), await fit('rows.csv'), await fit('p.sfumato')];
    const { sizes, objective } = await summary('cluster', csv(PURCHASES), '--per', 'customer');
    for (const args of [
      ['predict', model, csv(PURCHASES)],
      ['predict', model, rows],
      ['cluster', project, '--decimal', 'point'],
    ])
      expect(await summary(...args)).toMatchObject({ sizes, objective: expect.closeTo(objective, 6) });
  });

  it('warn when a later file covers another period', async () => {
    const model = await fit('model.json');
    expect(noteOf(await summary('predict', model, csv(LATER)), 'other-period')).toBeUndefined();
    const longer = csv(LATER, 'Y8,5,2025-12-01');
    expect(noteOf(await summary('predict', model, longer), 'other-period')).toMatch(/276 days.*31/);
  });

  it("keep a pivot's columns, whatever levels a later file has", async () => {
    const long = (levels) =>
      csv(
        'who,at,v',
        ['a', 'b', 'c'].flatMap((who, i) => levels.map((at) => `${who},${at},${i + at}.5`)),
      );
    const model = await output('m.json', 'cluster', long([1, 2, 3]), '--per', 'who', '--across', 'at');
    const later = await summary('predict', model, long([3, 2, 4]));
    expect(later.columns).toEqual(['1', '2', '3']);
    expect([noteOf(later, 'absent-levels'), noteOf(later, 'unseen-levels')]).toEqual([
      expect.stringContaining('"1"'),
      expect.stringContaining('3 records'),
    ]);
  });

  it("hold no person's address, and still filter by it", async () => {
    const path = csv(
      'email,x,y',
      times(8, (i) => `person${i}@example.org,${i}.5,${(i * i) % 5}.5`),
    );
    const model = await output('m.json', 'cluster', path, '--where', 'email!=person3@example.org');
    expect(readFileSync(model, 'utf8')).not.toContain('person3');
    expect((await prepared('predict', model, path)).x).toEqual([0.5, 1.5, 2.5, 4.5, 5.5, 6.5, 7.5]);
  });
});

describe('outputs', () => {
  it("put each customer's cluster beside every purchase", async () => {
    const [path, flags] = [fresh('all.csv'), ['--per', 'customer', '--where', 'amount>2']];
    const customers = await exportedRows('cluster', csv(PURCHASES), ...flags, '--source-rows', path);
    const clusterOf = (row) =>
      (row.amount > 2 && customers.find((own) => own.customer === row.customer)?.cluster) || '';
    const rows = readCsv(readFileSync(path, 'utf8'));
    expect(rows.map((row) => Object.values(row).slice(0, 5).join())).toEqual(PURCHASES.slice(1));
    expect(rows.map(({ cluster }) => cluster)).toEqual(rows.map(clusterOf));
    expect(new Set(rows.map(({ cluster }) => cluster))).toEqual(new Set(['', '1', '2']));
    expect(new Set(rows.map(({ sure }) => sure))).toEqual(new Set(['', ...customers.map(({ sure }) => sure)]));
  });

  const reportOf = async (...args) => readFileSync(await output('r.html', 'cluster', ...args), 'utf8');

  /** The report's command, as a shell would part it. */
  function commandIn(html) {
    const text = /sfumato cluster[^<]*/
      .exec(html)[0]
      .replace(/&#39;|&#x27;/g, "'")
      .replaceAll('&quot;', '"');
    const script = `printf '%s\\0' ${text.replaceAll('&gt;', '>').replaceAll('&lt;', '<')}`;
    return execFileSync('bash', ['-c', script], { encoding: 'utf8' }).split('\0').slice(3, -1);
  }

  it.each([
    ['--per', ['--where', 'amount>2', '--recode', 'channel:web=online', '--per', 'customer', '--shares', 'channel']],
    ['--step', ['--per', 'customer', '--missing-in', 'amount=30']],
  ])('say how to repeat the steps, with %s', async (flag, flags) => {
    const path = csv(PURCHASES);
    const html = await reportOf(path, ...flags);
    expect(html).toContain('Records were aggregated by “customer”');
    expect(commandIn(html)).toContain(flag);
    expect(await prepared('cluster', path, ...commandIn(html))).toEqual(await prepared('cluster', path, ...flags));
  });

  it('quote no name that a report withholds', async () => {
    const staff = ['Maria Garcia', 'John Smith', 'Anna Meyer'];
    const path = csv(
      'therapist,x,y',
      times(30, (i) => `${staff[i % 3]},${i}.5,${(i * i) % 7}.5`),
    );
    const flags = ['--where', 'therapist!=John Smith'];
    const html = await reportOf(path, ...flags);
    expect(html).not.toMatch(/Smith|Garcia/);
    expect((await summary('cluster', path, ...commandIn(html))).rows.read).toBe(20);
    expect(await reportOf(path, ...flags, '--print', 'therapist')).toContain('is not John Smith');
  });
});

describe('offers', () => {
  const amount = (i) => `${(i * i) % 97}.5`;
  const told = async (lines) => (await sfumato('cluster', csv(lines), '--method', 'fcm')).out;

  it('are made where keys repeat', async () => {
    const purchases = times(200, (i) => `${1000 + ((i * i) % 41)},2025-01-${10 + (i % 17)},${amount(i)}`);
    expect(await told(['CustomerID,date,amount', ...purchases])).toMatch(/21 customers repeat here.*--per CustomerID/);
    const grid = times(60, (i) => `Site ${String.fromCharCode(65 + (i >> 2))},${2000 + (i % 4)},${amount(i)}`);
    expect(await told(['place,year,rain', ...grid])).toContain('--per place --across year --value rain');
  });

  it.each([
    ['classes', 'species,x,y', (i) => `kind ${i % 12},${amount(i)},${amount(i + 5)}`],
    [
      "customers' shops",
      'customer_id,store_id,joined,spend',
      (i) => `C${i},${i % 20},2025-01-${10 + (i % 17)},${amount(i)}`,
    ],
    ['a trial with repeats', 'variety,dose,yield', (i) => `V${i % 10},${(i >> 3) % 3},${amount(i)}`],
  ])('are not made for %s', async (_, header, line) => {
    expect(await told([header, ...times(200, line)])).not.toContain('repeat here');
  });
});
