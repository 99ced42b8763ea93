import { expect, it } from '@jest/globals';
import { readFile } from 'node:fs/promises';
import { accessibilityFaults } from './support/browser.js';
import { eventually } from './support/command.js';
import { noise, png, sha256 } from './support/pictures.js';
import { form } from './support/service.js';
import { arrives, button, describePage, page, sees, service } from './web.fixture.js';

const stored = async (id, index) => (await service.get(`/sessions/${id}/iterations/${index}`)).data;
const card = (name) => page.getByRole('region', { name, exact: true });

describePage("an iteration's card", () => {
  it('rates, and saves a note however it is left', async () => {
    await service.record('noted', 'a fox');
    await page.goto('/sessions/noted/grid');
    await page.getByRole('option').dblclick();
    await button('4 stars', card('B: iteration 0')).click();
    await page.getByRole('button', { name: '4 stars', pressed: true }).waitFor();
    await page.getByLabel('Note', { exact: true }).fill('warmer <b>');
    await page.keyboard.press('Enter');
    await sees('Saved the note');
    await page.keyboard.type(', please');
    await page.goBack();
    await page.getByRole('option').getByText('warmer <b>, please').waitFor();
    expect(await stored('noted', 0)).toMatchObject({ rating: 4, note: 'warmer <b>, please' });
  });

  it('says how the parent was chosen, and lets it be corrected', async () => {
    await service.record('family', 'a fox', 'a heron', 'a red fox');
    await page.goto('/sessions/family/iterations/2');
    const lineage = page.getByRole('list', { name: 'Made from' });
    expect(await lineage.textContent()).toMatch(/#1.*by the order of recording/);
    await page.locator('[data-guess=false]').first().waitFor({ state: 'attached' });
    expect(await page.locator('[data-guess=true]').count()).toBe(0);
    await button('Correct the parent').click();
    await page.getByRole('button', { name: '#0 a fox' }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.keyboard.type('first\n');
    await lineage.getByRole('link', { name: '#0' }).waitFor();
    expect(await lineage.textContent()).not.toMatch(/order/);
    expect(await stored('family', 2)).toMatchObject({ parentIndex: 0, parentBy: 'given' });
  });

  it('lists nested settings one to a row', async () => {
    const parameters = {
      FluxGuidance: { guidance: 3.5 },
      loras: [{ name: 'ink', weight: 0.8000000000000003 }, { name: 'fog' }],
      styles: ['Enhance', 'Sharp'],
      controls: [{ model: 'depth' }],
    };
    await service.record('nested', { prompt: 'a fox', parameters });
    await page.goto('/sessions/nested/iterations/0');
    await sees('Enhance');
    const rows = await page
      .locator('.settings tr')
      .evaluateAll((all) => all.map(({ cells }) => [...cells].map((cell) => cell.textContent)));
    expect(rows).toEqual([
      ['FluxGuidance.guidance', '3.5'],
      ['loras', 'ink (0.8), fog'],
      ['styles', 'Enhance, Sharp'],
      ['controls.0.model', 'depth'],
    ]);
  });

  it('compares with the nearest ancestor when the parent is erased', async () => {
    await service.record('gap', 'a fox', 'a red fox', 'a red fox in snow');
    await service.delete('/sessions/gap/iterations/1');
    await page.goto('/sessions/gap');
    await card('A: iteration 0').waitFor();
    await card('B: iteration 2').getByText('#1, erased').waitFor();
  });

  it('links a picture that went in from another session, and compares across the two', async () => {
    const sketch = await png('sketch');
    await service.record('sketches', { prompt: 'a pencil sketch', image: sketch });
    await service.record('paintings', {
      prompt: 'paint it in oils',
      image: await png('oils'),
      operation: 'edit',
      inputs: [{ role: 'source', image: sketch.toString('base64') }],
    });
    await page.goto('/sessions/paintings/iterations/0');
    await card('B: iteration 0').getByText('Edit', { exact: true }).waitFor();
    await page.getByRole('link', { name: 'sketches #0' }).waitFor();
    await page.getByRole('link', { name: 'Compare with the source' }).click();
    await arrives('/sessions/sketches/compare/0/0?sessionId2=paintings');

    await button('5 stars', card('B: iteration 0')).click();
    await card('B: iteration 0').getByRole('button', { name: '5 stars', pressed: true }).waitFor();
    expect((await stored('paintings', 0)).rating).toBe(5);
    expect((await stored('sketches', 0)).rating).toBe(0);
    await page.keyboard.press('s');
    await arrives('/sessions/paintings/compare/0/0?sessionId2=sketches');
    await card('A: iteration 0').getByText('Edit', { exact: true }).waitFor();
    await page.keyboard.press('b');
    await page.keyboard.type('session:demo 2\n');
    await arrives('/sessions/paintings/compare/0/2?sessionId2=demo');
  });

  it('says when a picture that went in is matched only by its name, or is missing', async () => {
    const graph = (name) => ({
      1: { class_type: 'LoadImage', inputs: { image: name } },
      2: { class_type: 'VAEEncode', inputs: { pixels: ['1', 0] } },
      3: { class_type: 'CLIPTextEncode', inputs: { text: 'in oils' } },
      4: {
        class_type: 'KSampler',
        inputs: { seed: 1, denoise: 0.5, positive: ['3', 0], latent_image: ['2', 0] },
      },
      5: { class_type: 'VAEDecode', inputs: { samples: ['4', 0] } },
      6: { class_type: 'SaveImage', inputs: { images: ['5', 0] } },
    });
    const image = await noise('named')
      .withExif({ IFD0: { Model: `prompt:${JSON.stringify(graph('draft.png'))}` } })
      .webp()
      .toBuffer();
    await service.post('/sessions/named/iterations', form({ image: [image, 'oils.webp'] }));
    await page.goto('/sessions/named/iterations/0');
    await sees('not in the library');
    const draft = [await png('draft'), 'draft.png'];
    await service.post('/sessions/drafts/iterations', form({ image: draft, prompt: 'a draft' }));
    await page.reload();
    await sees('matched by its file name only');
    await page.getByRole('link', { name: 'drafts #0' }).waitFor();

    await button('Recipe for ComfyUI or A1111').click();
    const recipe = await page.getByLabel('Recipe', { exact: true }).inputValue();
    expect(JSON.parse(recipe)).toEqual(graph('draft.png'));
  });

  it('copies and downloads the recipe in the formats that it has', async () => {
    await service.record('recipe', { prompt: 'a fox', parameters: { seed: 7, steps: 20 } });
    await page.goto('/sessions/recipe/iterations/0');
    await button('Recipe for ComfyUI or A1111').click();
    await button('Copy').waitFor();
    expect(await page.getByLabel('Format').locator('button').allTextContents()).toEqual([
      'A1111',
      'JSON',
    ]);
    expect(await accessibilityFaults(page)).toEqual([]);
    await button('Copy').click();
    const copied = await eventually(() => page.evaluate('navigator.clipboard.readText()'));
    expect(copied).toMatch(/^a fox\n.*Seed: 7/s);

    await button('Recipe for ComfyUI or A1111').click();
    await button('JSON').click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button('Download').click(),
    ]);
    expect(download.suggestedFilename()).toBe('recipe-0.json');
    expect(JSON.parse(await readFile(await download.path(), 'utf8')).prompt).toBe('a fox');
  });

  it("drags out the original's own bytes, and does not offer to import them", async () => {
    const image = await png('dragged', 600, 400);
    await service.record('dragged', { prompt: 'a fox', image });
    await page.goto('/sessions/dragged/iterations/0');
    await page.locator('.original').hover();
    await page.locator('.original > img').waitFor();
    await page.evaluate(() =>
      addEventListener('dragstart', ({ dataTransfer }) => {
        window.dragged = [dataTransfer.files[0], dataTransfer.getData('DownloadURL')];
      }),
    );
    await page.locator('.original > img').dragTo(page.locator('.stage'));
    const [bytes, download] = await page.evaluate(async () => [
      [...new Uint8Array(await window.dragged[0].arrayBuffer())],
      window.dragged[1],
    ]);
    expect(sha256(Buffer.from(bytes))).toBe(sha256(image));
    expect(download).toMatch(/^image\/png:dragged-0\.png:blob:/);
    expect(await page.getByRole('dialog').count()).toBe(0);
  });

  (process.platform === 'linux' ? it : it.skip)('drags a large original as a link', async () => {
    const image = await png('large', 700, 700);
    await service.record('large', { prompt: 'a fox', image });
    await page.goto('/sessions/large/iterations/0');
    await Promise.all([page.waitForResponse('/drag/large/0'), page.locator('.original').hover()]);
    await page.evaluate(() =>
      addEventListener('dragstart', ({ dataTransfer }) => {
        window.dragged = [dataTransfer.files.length, dataTransfer.getData('text/uri-list')];
      }),
    );
    await page.locator('.original > img').dragTo(page.locator('.stage'));
    const [files, link] = await page.evaluate('window.dragged');
    expect([files, link]).toEqual([0, expect.stringMatching(/^http:.+\/large-0\.png$/)]);
    expect(sha256(Buffer.from(await (await fetch(link)).arrayBuffer()))).toBe(sha256(image));
  });
});
