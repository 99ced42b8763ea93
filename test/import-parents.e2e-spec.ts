import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { bare, generated, iterationsOf, uploadFiles } from './import.fixture.js';
import { startService } from './support/service.js';

let service;
beforeAll(async () => {
  service = await startService();
});
afterAll(() => service.stop());

const upload = (...args) => uploadFiles(service, ...args);
const parentsOf = async (id) => (await iterationsOf(service, id)).map((it) => it.parentIndex);
const currentOf = async (id) => (await service.get(`/sessions/${id}`)).data.currentIndex;

describe('parents', () => {
  const rows = [
    ['0.png', generated('start'), 100],
    ['1.png', generated('batch', 1), 101],
    ['2.png', generated('batch', 2), 102],
    ['3.png', generated('batch', 3), 103],
    ['4.png', bare(4), 104],
    ['5.png', bare(5), 105],
  ];
  const older = [
    ['old-1.png', generated('old', 1), 101.2],
    ['old-2.png', generated('old', 2), 101.4],
    ['old-3.png', generated('old, changed'), 101.6],
  ];

  it.each([
    ['together', (id, files) => upload(id, files)],
    [
      'apart',
      async (id, files) => {
        for (const file of files) await upload(id, [file]);
      },
    ],
  ])('are the same for files sent %s', async (id, send) => {
    await send(id, rows);
    expect(await parentsOf(id)).toEqual([null, 0, 0, 0, 3, 4]);

    await service.post(`/sessions/${id}/rollback`, { iterationIndex: 1 });
    await send(id, older);
    // The last goes on from the one of the batch whose seed it keeps.
    expect((await parentsOf(id)).slice(6)).toEqual([1, 1, 6]);
    expect(await currentOf(id)).toBe(1);

    await send(id, [
      ['new-1.png', generated('batch', 4), 200],
      ['new-2.png', generated('batch', 5), 201],
    ]);
    expect((await parentsOf(id)).slice(9)).toEqual([1, 1]);
    expect(await currentOf(id)).toBe(10);
  });

  it('warns of an older file', async () => {
    await service.record('recent', 'recorded just now');
    const { data } = await upload('recent', older);
    expect(data.files.map(({ warnings }) => warnings)).toEqual(
      older.map(() => [expect.stringContaining('older')]),
    );
    expect(await currentOf('recent')).toBe(0);
  });
});
