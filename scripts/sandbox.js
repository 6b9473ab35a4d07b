// Ubuntu 24.04 bars the user namespaces that Chromium's sandbox prefers, and the helper that it then needs must belong
// to root. Only the user may decide what to do about that.
import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { fail, isRoot } from './run.js';

const OFF = '--no-sandbox';

/** Chromium will not start as root with its sandbox on. */
export const sandboxFlags = isRoot ? [OFF] : [];

/** The sandbox is set up before the version is printed, so this starts no window. */
function isSandboxBarred(executable, flags) {
  const { stderr } = spawnSync(executable, [...flags, '--version'], { encoding: 'utf8', timeout: 30_000 });
  return /SUID sandbox helper|No usable sandbox/.test(stderr ?? '');
}

async function ask(question) {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(question).catch(() => '');
  terminal.close();
  return answer.trim();
}

/** The flags that Electron can start with here. `given` are the user's own. */
export async function flagsForSandbox(executable, given) {
  const switches = given.filter((word) => word.startsWith('-'));
  if (process.platform !== 'linux' || isRoot || switches.includes(OFF) || !isSandboxBarred(executable, switches))
    return sandboxFlags;

  const helper = join(dirname(executable), 'chrome-sandbox');
  const mend = [
    ['chown', 'root:root'],
    ['chmod', '4755'],
  ];
  const quoted = `'${helper.replaceAll("'", String.raw`'\''`)}'`;
  console.error(
    [
      "This system does not let Electron set up its sandbox, which shields your files from the app's page.",
      '1. Let it, once and for all. This needs an administrator’s password:',
      ...mend.map((words) => `     sudo ${words.join(' ')} ${quoted}`),
      `2. Start without the sandbox this time:\n     npm start -- ${OFF}`,
    ].join('\n'),
  );
  const choice = process.stdin.isTTY ? await ask('Type 1 or 2, or nothing to stop: ') : '';
  if (choice === '2') return [OFF];
  if (choice !== '1') fail('Sfumato was not started.');
  const isMended = mend.every((words) => spawnSync('sudo', [...words, helper], { stdio: 'inherit' }).status === 0);
  if (!isMended || isSandboxBarred(executable, switches))
    fail('The sandbox still cannot be set up. If this folder is on a disk mounted with nosuid, move it to another.');
  return [];
}
