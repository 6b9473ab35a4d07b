import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deliver, type Delivery } from '@engine/files/delivery';
import type { Dialogs } from './dialogs';
import { resource } from './window';

/** A file that is already there may have been edited, so it stays. */
async function copyMissing(delivery: Delivery, from: string, to: string): Promise<void> {
  await delivery.makeFolder(to);
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) await copyMissing(delivery, source, target);
    else if (!existsSync(target)) await delivery.add(target, [await readFile(source)]);
  }
}

/** In an installed app the samples lie in an archive, where no file dialog or spreadsheet can reach them. */
export async function copySamples(dialogs: Dialogs): Promise<void> {
  const folder = join(await dialogs.chooseFolder('Choose where to put the samples'), 'Sfumato samples');
  await deliver([], (delivery) => copyMissing(delivery, resource('samples'), folder));
  await dialogs.tell('The samples have been copied.', `They are in ${folder}.`);
}
