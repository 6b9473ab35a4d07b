import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { z } from '@shared/zod';
import { LatestWriter } from './latest-writer';

export const THEMES = ['system', 'light', 'dark'] as const;

const schema = z.object({
  window: z
    .object({ width: z.int(), height: z.int(), isMaximized: z.boolean() })
    .catch({ width: 1400, height: 900, isMaximized: false }),
  folder: z.string().nullable().catch(null),
  theme: z.enum(THEMES).catch('system'),
  recent: z.array(z.string()).catch([]),
  /** The recovery folders that the user has been told cannot be read. */
  unreadableWork: z.array(z.string()).catch([]),
});

type Values = z.infer<typeof schema>;

/** What is remembered between visits. None of it is precious, so a damaged file gives the defaults. */
export class Preferences {
  private readonly path = join(app.getPath('userData'), 'preferences.json');
  private readonly writer = new LatestWriter(this.path, () => {});
  private values = this.read();

  get<K extends keyof Values>(key: K): Values[K] {
    return this.values[key];
  }

  set<K extends keyof Values>(key: K, value: Values[K]): Promise<void> {
    this.values = { ...this.values, [key]: value };
    return this.writer.write(this.values);
  }

  private read(): Values {
    try {
      return schema.parse(JSON.parse(readFileSync(this.path, 'utf8')));
    } catch {
      return schema.parse({});
    }
  }
}
