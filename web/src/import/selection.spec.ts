import { expect, it } from '@jest/globals';
import { planImport } from '../../../src/library/importing/plan/plan-import.js';
import { selectFiles } from './selection.js';

it('orders files as the planner orders those without metadata', async () => {
  const times = Object.entries({ '10.png': 5, 'a.png': 9, '9.png': 5, 'z.png': 1 });
  const chosen = times.map(([name, lastModified]) => ({
    name,
    file: new File([], name, { lastModified }),
  }));
  const files = times.map(([name, time]) => ({
    image: { name, byteLength: 0, modifiedAt: new Date(time), read: async () => Buffer.alloc(0) },
    sidecars: [],
  }));
  const { sessions } = await planImport(files, { split: (all) => [{ files: all }] }, {});

  const expected = ['z.png', '9.png', '10.png', 'a.png'];
  expect(selectFiles(chosen).items.map(({ name }) => name)).toEqual(expected);
  expect(sessions[0].files.map(({ image }) => image.name)).toEqual(expected);
});
