import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, it } from '@jest/globals';
import { accessibilityFaults, dropFiles } from './support/browser.js';
import { png } from './support/pictures.js';
import { button, describePage, holdBack, intercept, page, sees, service } from './web.fixture.js';

const XMP = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:Rating="4"/></rdf:RDF></x:xmpmeta>`;

/** Writes a folder; a file without content becomes a picture of its own. */
async function write(name, files) {
  const folder = join(service.library.dataDir, name);
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content || (await png(name + path)));
  }
  return folder;
}

async function start(sessionId) {
  await page.getByPlaceholder('Find a session').fill(sessionId);
  await button('Start import').click();
  await button('Close').waitFor();
}

const status = () => page.getByRole('dialog').getByRole('status').textContent();
const stored = async (id) => (await service.get(`/sessions/${id}/iterations`)).data.items;

describePage("the page's import dialog", () => {
  it('imports every file of a folder, or names it as skipped', async () => {
    const folder = await write('mixed', {
      'a.png': '',
      'a.xmp': XMP,
      'day two/a.png': '',
      'day two/a.txt': 'a wren',
      'thumbnails/a.png': '',
      'a.swarmpreview.jpg': '',
      'scan.tiff': 'II*',
      'notes.txt': 'to do',
      'clip.mp4': 'video',
      '.old/b.png': '',
    });
    await page.goto('/');
    await dropFiles(page, [folder]);
    await start('mixed');
    expect(await status()).toBe('2 imported, 0 duplicate, 0 failed, 6 skipped');
    expect(await page.locator('summary').allInnerTexts()).toContain('1 skipped: videos');
    for (const summary of await page.locator('summary').all()) await summary.press('Enter');
    const names = (await page.locator('details p').allInnerTexts()).join('\n').split('\n');
    expect(names.sort()).toEqual([
      '.old/b.png',
      'a.swarmpreview.jpg',
      'clip.mp4',
      'notes.txt',
      'scan.tiff',
      'thumbnails/a.png',
    ]);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await stored('mixed')).toMatchObject([
      { source: { path: 'a.png' }, rating: 4, prompt: '' },
      { source: { path: 'day two/a.png' }, rating: 0, prompt: 'a wren' },
    ]);
  });

  it('adds each choice and drop to those before it, and takes a sidecar that comes late', async () => {
    const folder = await write('loose', { '1.png': '', '2.png': '', '3.png': '', '2.txt': 'late' });
    await page.goto('/');
    await dropFiles(page, [join(folder, '1.png')]);
    await page
      .getByLabel('Choose files')
      .setInputFiles(['1.png', '2.png'].map((name) => join(folder, name)));
    await dropFiles(page, [join(folder, '3.png')]);
    await start('loose');
    expect(await status()).toBe('3 imported, 0 duplicate, 0 failed');

    await dropFiles(page, [join(folder, '2.txt')]);
    await button('Import the new files').click();
    await button('Start import').click();
    await sees('0 duplicate, 0 failed, 1 filled in');
    expect((await stored('loose')).map(({ prompt }) => prompt)).toEqual(['', 'late', '']);
  });

  it('keeps folders of one name apart, and knows one that it has seen', async () => {
    const names = ['one/output', 'two/output', '城堡', '森林'];
    const folders = await Promise.all(names.map((name) => write(name, { 'a.png': '' })));
    await page.goto('/');
    for (const folder of folders) {
      await dropFiles(page, [folder]);
      await button('Start import').click();
      await sees('1 imported');
      await button('Close').click();
    }
    const { items } = (await service.get('/sessions', { limit: 4 })).data;
    expect(items.map(({ name }) => name)).toEqual(['森林', '城堡', 'output 2', 'output']);

    await write('two/output', { 'b.png': '' });
    await dropFiles(page, [folders[1]]);
    await sees('Existing session “output 2”');
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it('stops with a report, goes on, keeps what is dropped meanwhile, and is undone whole', async () => {
    const many = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`${at}.png`, '']));
    const [folder, later] = [await write('halted', many), await write('later', { 'a.png': '' })];
    const release = await holdBack(/\/imports/);
    await page.goto('/');
    await dropFiles(page, [folder]);
    await button('Start import').click();
    await button('Stop').waitFor();
    await dropFiles(page, [later]);
    await sees('1 more file');
    await page.keyboard.press('Escape');
    release();
    await sees('24 imported, 0 duplicate, 0 failed, 6 not sent');
    await button('Import the rest').click();
    await page.getByRole('link', { name: 'Open the session' }).click();
    await sees('1 to import');
    await button('Cancel').click();
    expect(await stored('halted')).toHaveLength(30);
    await page.keyboard.press('Control+z');
    await sees('There is no session');
  });

  it('previews each way to split, and later goes on as the folder was sorted', async () => {
    const folder = await write('shoot', {
      'herons/a_001.png': '',
      'herons/a_001.txt': 'a grey heron standing in the reeds',
      'herons/b_001.png': '',
      'herons/b_001.txt': 'a grey heron standing in the reeds, mist',
      'trains/b_002.png': '',
      'trains/b_002.txt': 'steam locomotive crossing a viaduct',
      'trains/broken.png': 'no picture',
    });
    await page.goto('/');
    await dropFiles(page, [folder]);
    const preview = page.getByRole('list', { name: 'Sessions' });
    for (const [split, shown] of [
      ['day', /^\d{4}-\d\d-\d\d4 files, new session$/],
      ['prefix', /b2 files, new session/],
      ['auto', /heron.*3 files, new session.*locomotive.*1 file, new session/i],
      ['folder', /^herons2 files, new sessiontrains2 files, new session$/],
    ]) {
      await page.getByLabel('Sort into').selectOption(split);
      await preview.filter({ hasText: shown }).waitFor();
    }
    expect(await accessibilityFaults(page)).toEqual([]);
    await button('Start import').click();
    await sees('3 imported, 0 duplicate, 1 failed');
    expect([(await stored('herons')).length, (await stored('trains')).length]).toEqual([2, 1]);
    await button('Close').click();

    await service.delete('/sessions/herons/iterations/0');
    await dropFiles(page, [folder]);
    await preview.filter({ hasText: /herons.*existing.*trains.*existing/ }).waitFor();
    await button('Start import').click();
    await sees('0 imported, 3 duplicate');
    expect(await stored('herons')).toHaveLength(1);
    await button('Import the erased again').click();
    await sees('1 imported, 1 duplicate');
  });

  it('goes on past a file that has gone, and past a proxy that takes little', async () => {
    const folder = await write('gone', { '1.png': '', '2.png': '', '3.png': '' });
    const refusals = [413];
    await intercept(/\/imports/, (route) =>
      refusals.length > 0 ? route.fulfill({ status: refusals.pop() }) : route.fallback(),
    );
    await page.goto('/');
    await dropFiles(page, [folder]);
    await button('Start import').waitFor();
    await rm(join(folder, '2.png'));
    await start('gone');
    expect(await status()).toBe('2 imported, 0 duplicate, 1 failed');
    expect(await page.locator('.results li').first().textContent()).toMatch(/2\.png.*moved/);
  });
});
