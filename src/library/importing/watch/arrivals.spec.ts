import { describe, expect, it } from '@jest/globals';
import { INFOTEXT, png, pngWith } from '../../../generators/generator-file.fixture.js';
import { Arrivals } from './arrivals.js';

const onDisk = (name, content, second = 0) => ({
  name,
  byteLength: content.length,
  stamp: `${content.length} ${second}`,
  modifiedAt: new Date(second * 1000),
  read: () => Promise.resolve(Buffer.from(content)),
});
const prompted = (name, second = 0) => ({
  image: onDisk(name, pngWith({ parameters: INFOTEXT }), second),
  sidecars: [],
});
const bare = (name, sidecar?) => ({
  image: onDisk(name, png()),
  sidecars: sidecar === undefined ? [] : [onDisk(`${name}.txt`, sidecar)],
});

/** Looks at a folder at a given second, and sends what is ready. */
function watcher() {
  const arrivals = new Arrivals();
  const look = async (second, ...files) => {
    const names = (await arrivals.ready(files, second * 1000)).map(({ image }) => image.name);
    for (const name of names) arrivals.markSent(name);
    return names;
  };
  return { arrivals, look };
}

describe('Arrivals', () => {
  it.each([
    ['with a prompt', prompted('a'), 1],
    ['without one', bare('a'), 4],
    ['that is cut off', { image: onDisk('a', png().subarray(0, 40)), sidecars: [] }, 15],
  ])('gives a file %s once, after its rest', async (_, file, rest) => {
    const { look } = watcher();
    expect(await look(0, file)).toEqual([]);
    expect(await look(rest - 0.1, file)).toEqual([]);
    expect(await look(rest, file)).toEqual(['a']);
    expect(await look(99, file)).toEqual([]);
  });

  it('holds a newer file back for an older one', async () => {
    const { look } = watcher();
    const files = [prompted('new', 5), bare('old')];
    await look(0, ...files);
    expect(await look(2, ...files)).toEqual([]);
    expect(await look(4, ...files)).toEqual(['old', 'new']);
  });

  it('gives an image with the sidecar that came during its rest', async () => {
    const { arrivals, look } = watcher();
    await look(0, bare('a'));
    expect(await look(3, bare('a', 'a heron'))).toEqual([]);
    expect(await arrivals.ready([bare('a', 'a heron')], 4000)).toMatchObject([
      { sidecars: [{ name: 'a.txt' }] },
    ]);
  });

  it('gives an image again for a late sidecar, and waits longer for the next', async () => {
    const { look } = watcher();
    await look(0, bare('a'));
    await look(4, bare('a'));
    await look(9, bare('a', ''));
    await look(10, bare('a', 'a heron'));
    expect(await look(11, bare('a', 'a heron'))).toEqual(['a']);

    const first = bare('a', 'a heron');
    await look(20, first, bare('b'));
    expect(await look(39, first, bare('b'))).toEqual([]);
    expect(await look(40, first, bare('b'))).toEqual(['b']);
  });

  it('takes an image that is overwritten for a new one', async () => {
    const { look } = watcher();
    await look(0, bare('a'));
    await look(4, bare('a'));
    await look(10, prompted('a', 10));
    expect(await look(11, prompted('a', 10))).toEqual(['a']);
  });

  it('gives a skipped file only once it changes', async () => {
    const { arrivals, look } = watcher();
    arrivals.skip(prompted('a'));
    await look(0, prompted('a'));
    expect(await look(5, prompted('a'))).toEqual([]);
    await look(10, prompted('a', 10));
    expect(await look(11, prompted('a', 10))).toEqual(['a']);
  });
});
