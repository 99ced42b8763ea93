import { expect, it } from '@jest/globals';
import { exportsEnded } from './support/archives.js';
import { eventually } from './support/command.js';
import { aLibrary, aService } from './support/per-test.js';
import { png } from './support/pictures.js';

it.each([
  ['deletion', false],
  ['restore', true],
])(
  'shows nothing of a %s that was cut short, and clears it away at the next start',
  async (_, isStaged) => {
    const library = await aLibrary({ demo: false });
    const first = await aService({ library });
    await first.record('gone', { prompt: 'a quokka', image: await png('quokka') });
    await first.query('UPDATE sessions SET id = NULL, is_staged = $1', [isStaged]);

    expect((await first.get('/sessions')).data.items).toEqual([]);
    expect((await first.get('/search', { q: 'quokka' })).data.items).toEqual([]);
    expect((await first.get('/archive')).bytes.includes('quokka')).toBe(false);
    await exportsEnded(first);
    await first.stop();

    const second = await aService({ library });
    const left = 'SELECT 1 FROM sessions UNION SELECT 1 FROM released_images';
    await eventually(async () => (await second.query(left)).length === 0);
    expect((await second.get('/verification')).data.counts).toMatchObject({
      checked: 0,
      orphaned: 0,
    });
  },
);
