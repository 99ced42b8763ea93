import { expect, it } from '@jest/globals';
import { accessibilityFaults, pictureWidth } from './support/browser.js';
import { eventually } from './support/command.js';
import { noise, plain } from './support/pictures.js';
import { form } from './support/service.js';
import { arrives, button, describePage, page, sees, service, step } from './web.fixture.js';

describePage("the page's viewer", () => {
  it("shows a reply's viewUrl with only what changed", async () => {
    const pair = { iterationIndex1: 3, iterationIndex2: 4, images: 'none' };
    await page.goto((await service.get('/sessions/demo/compare', pair)).data.viewUrl);
    expect(await page.locator('ins.reweighted').textContent()).toBe('(fog:1.3)');
    expect(await page.locator('.changed tbody tr').allTextContents()).toEqual(['cfgScale79']);
    await eventually(async () => (await pictureWidth(page, 'Iteration 4')) === 768);
  });

  it('marks a word that stands twice only where it changed', async () => {
    await service.record('twice', 'castle, (fog:1.1)', 'castle, (fog:1.4), fog on the lake');
    await page.goto('/sessions/twice');
    await page.locator('ins.added').waitFor();
    expect(await page.locator('ins.reweighted').allTextContents()).toEqual(['(fog:1.4)']);
    expect(await page.locator('ins.added').allTextContents()).toEqual(['fog on the lake']);
  });

  it('marks no instruction as removed by the edit or the upscale after it', async () => {
    await service.record(
      'finish',
      { prompt: 'add a hat', operation: 'edit' },
      { prompt: 'add a scarf', operation: 'edit' },
      { prompt: '', operation: 'upscale' },
    );
    for (const [pair, text] of [
      ['0/1', 'add a scarf'],
      ['1/2', 'An upscale, which takes no prompt.'],
    ]) {
      await page.goto(`/sessions/finish/compare/${pair}`);
      await page.locator('.separate-prompts').getByText(text).waitFor();
      expect(await page.locator('.prompt del').count()).toBe(0);
    }
  });

  it('zooms and pans both pictures together, in every mode', async () => {
    await page.goto('/sessions/demo/compare/1/2');
    await page.getByAltText('Iteration 2').waitFor();
    await page.getByAltText('Iteration 1').dblclick();
    await sees('3.0×');
    const transforms = () =>
      page
        .locator('.canvas')
        .evaluateAll((all) => all.map((each) => getComputedStyle(each).translate));
    const [centred] = await transforms();
    await page.mouse.down();
    await page.mouse.move(500, 200, { steps: 2 });
    await page.mouse.up();
    const [first, second] = await transforms();
    expect(first).not.toBe(centred);
    expect(second).toBe(first);

    await button('Slider').click();
    await page.getByRole('slider').press('End');
    expect(await page.getByRole('slider').getAttribute('aria-valuenow')).toBe('100');
    await arrives('/sessions/demo/compare/1/2?mode=slider');
    await button('Flicker').click();
    await page.getByAltText('Iteration 2').waitFor();
    await page.getByAltText('Iteration 2').waitFor({ state: 'hidden' });
    await button('Heat map').click();
    await sees('3.0×');
    await page.reload();
    await sees('of pixels changed');
    expect(await pictureWidth(page, 'Heat map of the pixels that changed from A to B')).toBe(768);
  });

  it('shows pictures at their actual size, and with the panels hidden', async () => {
    await service.record('tiny', {
      prompt: 'a dot',
      image: await plain('teal', 40, 40).png().toBuffer(),
    });
    const drawnWidth = (name) =>
      page.getByAltText(name).evaluate((image) => {
        const { width, height } = image.getBoundingClientRect();
        return Math.round(Math.min(width, (height * image.naturalWidth) / image.naturalHeight));
      });
    for (const [path, name, width] of [
      ['/sessions/tiny', 'Iteration 0', 40],
      ['/sessions/demo/compare/2/5', 'Iteration 5', 960],
    ]) {
      await page.goto(path);
      await eventually(async () => (await pictureWidth(page, name)) === width);
      await button('1:1').click();
      await eventually(async () => Math.abs((await drawnWidth(name)) - width) <= 2);
    }

    // The arrows move through the timeline, which loads apart from the pictures.
    await step(4).waitFor();
    await page.keyboard.press('f');
    await page.locator('.inspector').waitFor({ state: 'hidden' });
    expect((await page.locator('.stage').boundingBox()).width).toBe(1360);
    await page.keyboard.press('ArrowDown');
    await arrives('/sessions/demo/compare/2/4');
    await page.keyboard.press('Escape');
    await page.locator('.inspector').waitFor();
  });

  it('keeps a change in a long prompt, and the settings below it, in view', async () => {
    const long = Array.from({ length: 300 }, (_, at) => `word${at}`).join(' ');
    await service.record(
      'long',
      { prompt: `${long}, dawn`, parameters: { negativePrompt: 'blurry', notes: long, steps: 20 } },
      { prompt: `${long}, dusk`, parameters: { negativePrompt: 'grainy', notes: '', steps: 30 } },
    );
    await page.goto('/sessions/long');
    const details = page.getByRole('region', { name: 'Details' });
    await button('Show the rest').waitFor();
    expect(await details.locator('ins').allTextContents()).toEqual(['dusk', 'grainy']);
    expect((await details.getByText('steps').boundingBox()).y).toBeLessThan(860);
    expect(await accessibilityFaults(page)).toEqual([]);
    await button('unchanged text').click();
    expect(await details.locator('.prompt').first().textContent()).toContain(long);
  });

  it("marks what changed in a workflow's long text", async () => {
    const long = 'a weathered sign over the door of a harbour inn, painted by hand, in the';
    for (const ending of ['rain', 'snow']) {
      const graph = {
        1: { class_type: 'CLIPTextEncode', inputs: { text: 'an inn' } },
        2: { class_type: 'KSampler', inputs: { seed: 1, positive: ['1', 0] } },
        3: { class_type: 'Caption', inputs: { images: ['2', 0], words: `${long} ${ending}` } },
        4: { class_type: 'SaveImage', inputs: { images: ['3', 0] } },
      };
      const exif = { IFD0: { Model: `prompt:${JSON.stringify(graph)}` } };
      const image = await noise(ending).withExif(exif).webp().toBuffer();
      await service.post('/sessions/inn/iterations', form({ image: [image, 'inn.webp'] }));
    }
    await page.goto('/sessions/inn/compare/0/1');
    const workflow = page.locator('.block', { hasText: /^Workflow/ });
    expect(await workflow.locator('ins').textContent()).toBe('snow');
    expect(await workflow.textContent()).not.toContain('weathered');
  });

  it("breaks a setting's name only between its words", async () => {
    const names = ['CLIPTextEncodeSDXLRefiner', 'return_with_leftover_noise'];
    const parameters = Object.fromEntries(names.map((name) => [name, 1]));
    await service.record('names', 'a wren', { prompt: 'a wren', parameters });
    const linesOf = (cell) => {
      const lines = {};
      for (const text of cell.childNodes) {
        for (let at = 0; at < text.length; at++) {
          const letter = new Range();
          letter.setStart(text, at);
          letter.setEnd(text, at + 1);
          const top = Math.round(letter.getBoundingClientRect().top);
          lines[top] = (lines[top] ?? '') + text.data[at];
        }
      }
      return Object.values(lines).join(' ');
    };
    for (const view of ['compare/0/1', 'iterations/1']) {
      await page.goto(`/sessions/names/${view}`);
      const shown = (name) => page.locator('th', { hasText: name }).evaluate(linesOf);
      expect(await shown(names[0])).toMatch(/^CLIP ?Text ?Encode ?SDXL ?Refiner$/);
      expect(await shown(names[1])).toMatch(/^return_ ?with_ ?leftover_ ?noise$/);
    }
  });
});
