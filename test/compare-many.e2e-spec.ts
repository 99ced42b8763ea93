import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { comfyPicture, filtered } from './comparison.fixture.js';
import { describeInBrowser, launchBrowser } from './support/browser.js';
import { run } from './support/command.js';
import { overHttp } from './support/mcp.js';
import { plain } from './support/pictures.js';
import { spawnService } from './support/service.js';

const MARKUP = '</dd><script>document.title=1</script>&amp;<b>';

let service;

const many = (sessionId, references, route = '', captions = []) =>
  service.get(`/sessions/${sessionId}/compare/many${route}`, [
    ...references.map((each) => ['reference', each]),
    ...captions.map((each) => ['caption', each]),
  ]);
const pentimento = (...args) => run(args, service.library.env);
const fileNamed = (name) => join(service.library.dataDir, name);

beforeAll(async () => {
  // A process of its own, as sharp remembers fonts that an earlier service has since removed.
  service = await spawnService();
  const painted = async (prompt, colour, steps) => ({
    prompt,
    image: await plain(colour).png().toBuffer(),
    parameters: { steps, seed: 7 },
  });
  await service.record(
    'bay',
    await painted('a bay at noon', 'red', 20),
    await painted('a bay at sunset', 'lime', 20),
    await painted('a bay at sunset', 'blue', 30),
    await painted(`a bay at ${MARKUP}`, 'white', 20),
    'a bay with no picture',
  );
  for (const curve of [[0], [1], [2]]) {
    const secrets = { api_key: `sk-secret-${curve}`, lut: `/home/alice/${curve}.cube` };
    await service.record('graphs', { image: await comfyPicture(filtered(curve, secrets)) });
  }
});
beforeAll(async () => {
  // As AUTOMATIC1111 writes a sweep of the model and CFG, but out of order and with one missing.
  const cells = [
    ['b', 9, 'white'],
    ['a', 5, 'red'],
    ['b', 5, 'blue'],
    ['a', 7, 'lime'],
    ['a', 9, 'yellow'],
  ];
  for (const [model, cfgScale, colour] of cells) {
    const parameters = { model, 'Model hash': model.repeat(10), cfgScale };
    await service.record('sweep', {
      prompt: 'a bay',
      image: await plain(colour).png().toBuffer(),
      parameters,
    });
  }
  await service.patch('/sessions/sweep/iterations/1', { rating: 4, note: 'too cheap' });
});
afterAll(() => service.stop());

describe('GET compare/many', () => {
  it('gives only what varies, in the order of the references', async () => {
    const item = (reference, index, time, steps) => ({
      reference,
      sessionId: 'bay',
      index,
      values: { 'prompt: sunset | noon': time, steps },
    });
    expect((await many('bay', ['2', 'noon', '1'])).data).toEqual({
      items: [item('2', 2, 'sunset', 30), item('noon', 0, 'noon', 20), item('1', 1, 'sunset', 20)],
      varying: ['prompt: sunset | noon', 'steps'],
      warnings: [],
      viewUrl: `${service.url}/sessions/bay?many=2,0,1`,
    });
  });

  it('adds the differences for two, also across sessions', async () => {
    expect((await many('bay', ['1', '2'])).data.differences.summary).toBe(
      'Same prompt; steps 20 → 30.',
    );
    const { items, differences } = (await many('bay', ['0', 'session:graphs 0'])).data;
    expect([items[1].sessionId, differences.promptChanged]).toEqual(['graphs', true]);
  });

  it('includes the inputs of workflows', async () => {
    const { items } = (await many('graphs', ['0', '1', '2'])).data;
    expect(items.map(({ values }) => values['ToneCurve curve.points'])).toEqual([[0], [1], [2]]);
  });

  it('marks a guess, and takes words that fit two for the one not yet named', async () => {
    const [guess] = (await many('bay', ['sunset', '0'])).data.items;
    expect(guess).toMatchObject({ index: 2, ambiguous: true, alternatives: [1] });
    const { items } = (await many('bay', ['sunset', '2'])).data;
    expect(items.map(({ index }) => index)).toEqual([1, 2]);
  });

  it('gives ratings and notes', async () => {
    const [plainOne, rated] = (await many('sweep', ['0', '1'])).data.items;
    expect([plainOne.rating, rated.rating, rated.note]).toEqual([undefined, 4, 'too cheap']);
    const { stdout } = await pentimento('compare', 'sweep', '0', '1', '2');
    expect(stdout).toContain('cfgScale: 5\n    rating: 4 of 5\n    note: too cheap\n#2');
  });

  it('leaves out an erased one, while two remain', async () => {
    await service.record('thinned', 'an owl', 'an elk', 'a fox');
    await service.delete('/sessions/thinned/iterations/1');
    expect((await many('thinned', ['0', '1', '2'])).data).toMatchObject({
      items: [{ index: 0 }, { index: 2 }],
      warnings: [expect.stringMatching(/'1' .* erased/)],
    });
    expect((await many('thinned', ['0', '1'])).body.code).toBe('ITERATION_ERASED');
  });

  it.each([
    ['bay', [], 'VALIDATION_FAILED'],
    ['bay', ['0'], 'VALIDATION_FAILED'],
    ['bay', ['0', ' '], 'VALIDATION_FAILED'],
    ['bay', Array.from({ length: 17 }, (_, at) => `${at}`), 'VALIDATION_FAILED'],
    ['bay', ['0', '1', 'noon'], 'SAME_ITERATION'],
    ['bay', ['0', 'zeppelin'], 'NO_MATCH'],
    ['bay', ['0', '9'], 'INDEX_OUT_OF_BOUNDS'],
    ['bay', ['0', 'session:nowhere 0'], 'SESSION_NOT_FOUND'],
    ['nowhere', ['0', '1'], 'SESSION_NOT_FOUND'],
  ])('of %s with %j gives %s', async (sessionId, references, code) => {
    for (const route of ['', '/image', '/html']) {
      expect((await many(sessionId, references, route)).body.code).toBe(code);
    }
  });
});

describe('the sheet', () => {
  it('shows the pictures in order, whatever their captions hold', async () => {
    const { bytes, headers } = await many('bay', ['2', '0', '3'], '/image');
    expect(headers.get('content-type')).toBe('image/png');
    const { data, info } = await sharp(bytes).raw().toBuffer({ resolveWithObject: true });
    const colourOf = (column) => {
      const at = 3 * (100 * info.width + Math.floor((info.width * (column + 0.5)) / 3));
      return [...data.subarray(at, at + 3)].map((channel) => Math.round(channel / 255)).join('');
    };
    expect([0, 1, 2].map(colourOf)).toEqual(['001', '100', '111']);
  });

  it('draws a glyph for a script that the machine may have no font for', async () => {
    // A missing glyph is a box of one size around its number, so these two would weigh about the same.
    await service.record('scripts', 'a', '一一一一一一', '鬱鬱鬱鬱鬱鬱');
    const inkOf = async (reference) => {
      const { bytes } = await many('scripts', ['0', reference], '/image');
      const grey = await sharp(bytes).greyscale().raw().toBuffer();
      return grey.filter((level) => level > 200).length;
    };
    const [plainStrokes, dense] = [await inkOf('1'), await inkOf('2')];
    expect(dense).toBeGreaterThan(1.5 * plainStrokes);
  });
});

describe('both files', () => {
  const ALL = ['0', '1', '2', '3', '4'];

  it("keep a sweep's rows and columns", async () => {
    const page = (await many('sweep', ALL, '/html')).bytes.toString();
    const rows = page
      .split('<tr>')
      .slice(1)
      .map((row) =>
        row
          .split('<td>')
          .slice(1)
          .map((cell) => /<b>(.*?)</.exec(cell)?.[1]),
      );
    expect(rows).toEqual([
      ['#2', undefined, '#0'],
      ['#1', '#3', '#4'],
    ]);

    const { bytes } = await many('sweep', ALL, '/image');
    const pixels = await sharp(bytes)
      .resize(9, 6, { fit: 'fill', kernel: 'nearest' })
      .raw()
      .toBuffer();
    const colourAt = (cell) =>
      [...pixels.subarray(3 * cell, 3 * cell + 3)]
        .map((channel) => Math.round(channel / 255))
        .join('');
    expect([10, 13, 16, 37, 40, 43].map(colourAt)).toEqual([
      '001',
      '000',
      '111',
      '100',
      '010',
      '110',
    ]);
  });

  it('take a choice of captions, and show a note only if it is chosen', async () => {
    const namesWith = async (...captions) => {
      const page = (await many('sweep', ALL, '/html', captions)).bytes.toString();
      return [...new Set(page.match(/(?<=<dt dir="auto">)\w+/g))];
    };
    expect(await namesWith()).toEqual(['model', 'cfgScale']);
    expect(await namesWith('cfgScale', 'note')).toEqual(['cfgScale', 'note']);
    expect(await namesWith('none')).toEqual([]);
    expect((await many('sweep', ALL, '/image', ['steps'])).body.code).toBe('VALIDATION_FAILED');

    await pentimento(
      'compare',
      'sweep',
      ...ALL,
      '--out',
      fileNamed('bare.png'),
      '--caption',
      'none',
    );
    const [bare, usual] = [fileNamed('bare.png'), (await many('sweep', ALL, '/image')).bytes];
    expect((await sharp(bare).metadata()).height).toBeLessThan(
      (await sharp(usual).metadata()).height,
    );
  });
});

it('neither file holds anything private from the originals', async () => {
  const references = ['0', '1', '2'];
  const page = (await many('graphs', references, '/html')).bytes.toString();
  const pictures = [...page.matchAll(/base64,([^"]+)/g)].map(([, text]) =>
    Buffer.from(text, 'base64'),
  );
  const sheet = (await many('graphs', references, '/image')).bytes;
  expect([pictures.length, page.includes('curve.points')]).toEqual([3, true]);
  expect([page, sheet, ...pictures].join()).not.toMatch(/sk-secret|alice|\.cube|class_type/);
});

it('compare-many answers in one call, with the sheet', async () => {
  const host = await overHttp(service.url);
  const { data, images } = await host.call('compare-many', {
    sessionId: 'bay',
    references: ['the noon one', 2, 'latest'],
  });
  await host.close();
  expect([data.items.map(({ index }) => index), images.length]).toEqual([[0, 2, 4], 1]);
});

describe('the command', () => {
  it('lists what varies among more than two', async () => {
    const { stdout } = await pentimento('compare', 'bay', '0', '1', '2');
    expect(stdout).toContain('#2\n    prompt: sunset\n    steps: 30\n');
  });

  it('saves a sheet, and replaces no file unasked', async () => {
    const save = (name) => pentimento('compare', 'bay', '0', '1', '--out', fileNamed(name));
    await save('sheet.png');
    expect((await sharp(await readFile(fileNamed('sheet.png'))).metadata()).format).toBe('png');
    expect((await save('sheet.png')).stderr).toContain('--force');
    expect((await save('sheet.pdf')).stderr).toContain('must end in .png');
  });
});

describeInBrowser('the HTML file', () => {
  it('opens offline, slides between any two, and keeps captions as text', async () => {
    await pentimento('compare', 'bay', '0', '2', '3', '4', '--out', fileNamed('bay.html'));
    const browser = await launchBrowser();
    try {
      const page = await (await browser.newContext({ offline: true })).newPage();
      await page.goto(pathToFileURL(fileNamed('bay.html')).href);
      await page.getByLabel('Right').selectOption('#3');
      await page.getByRole('slider').fill('20');
      const right = page.locator('#right-picture');
      expect(await right.getAttribute('alt')).toBe('Picture #3');
      expect(await right.evaluate((image) => getComputedStyle(image).clipPath)).toContain('20%');
      expect(await page.locator('#right-caption').innerText()).toContain(MARKUP);
      expect(await page.title()).toBe('4 pictures compared');
    } finally {
      await browser.close();
    }
  });
});
