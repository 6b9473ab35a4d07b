import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { fresh, sfumato } from '../../support/terminal.js';

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(page, 'utf8');
const commandsIn = (page) =>
  [...textOf(page).matchAll(/```sh\n(.*?)```/gs)].flatMap(([, block]) => block.trim().split('\n'));
const callsIn = (page) => commandsIn(page).filter((line) => !line.startsWith('npm '));

test.each(PAGES.filter((page) => callsIn(page).length > 0))('the commands in %s run, among the samples', (page) => {
  const folder = fresh('samples');
  cpSync('resources/samples', folder, { recursive: true });
  const script = ['sfumato() { "$NODE" "$CLI" "$@"; }', ...callsIn(page)].join('\n');
  const env = { ...process.env, NODE: process.execPath, CLI: resolve('out/cli/sfumato.js') };
  const { status, stderr } = spawnSync('bash', ['-ec', script], { cwd: folder, env, encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

test('the npm scripts and the files that the docs name exist', () => {
  const scripts = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/npm (?:run (\w+)|(start|test))/g)].map((found) => found[1] ?? found[2]),
  );
  expect(Object.keys(JSON.parse(textOf('package.json')).scripts)).toEqual(expect.arrayContaining(scripts));
  const links = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/\]\(([^)#]+)/g)].map(([, link]) => join(dirname(page), link)),
  );
  expect(links.filter((link) => !existsSync(link))).toEqual([]);
});

test('every link to a heading finds it', () => {
  const anchorsIn = (page) =>
    [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w ]/g, '')
        .replaceAll(' ', '-'),
    );
  const lost = [...PAGES, 'CHANGELOG.md'].flatMap((page) =>
    [...textOf(page).matchAll(/\]\(([^)#]*)#([^)]+)/g)]
      .filter(([, file, anchor]) => !anchorsIn(file ? join(dirname(page), file) : page).includes(anchor))
      .map(([link]) => `${page}: ${link}`),
  );
  expect(lost).toEqual([]);
});

test.each(['cluster', 'segment', 'predict'])('every option of %s is in the manual', async (command) => {
  const flags = (await sfumato(command, '--help')).out.match(/--[a-z-]+/g);
  expect(flags.filter((flag) => !new RegExp(`${flag}(?![a-z-])`).test(textOf('docs/command-line.md')))).toEqual([]);
});
