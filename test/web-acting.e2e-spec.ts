import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import { pngWith } from '../src/generators/generator-file.fixture.js';
import { startComfyUi, textToImage } from './comfyui.fixture.js';
import { generated, iterationsOf, writeFiles } from './import.fixture.js';
import {
  accessibilityFaults,
  describeInBrowser,
  launchBrowser,
  openTab,
} from './support/browser.js';
import { eventually } from './support/command.js';
import { scratchFolder } from './support/library.js';
import { aService } from './support/per-test.js';

describeInBrowser('acting from the page', () => {
  let browser, comfy, home, tab, page;
  beforeAll(async () => {
    [browser, comfy, home] = await Promise.all([launchBrowser(), startComfyUi(), scratchFolder()]);
  });
  afterEach(async () => {
    await tab.close();
    expect(tab.faults).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), comfy?.stop(), rm(home, { recursive: true })]));

  async function open(env = {}) {
    const service = await aService({ env: { HOME: home, USERPROFILE: home, ...env } });
    tab = await openTab(browser, service.url);
    page = tab.page;
    return service;
  }
  const button = (name) => page.getByRole('button', { name, exact: true });
  const field = (name) => page.getByRole('dialog').getByLabel(name, { exact: true });
  const sees = (text) => page.getByText(text).first().waitFor();

  it('reruns with changes: refuses, cancels, and ends a sweep in the line-up', async () => {
    const service = await open({ PENTIMENTO_COMFYUI_URL: comfy.url });
    await service.record('castle', { image: pngWith({ prompt: textToImage() }) });
    await page.goto('/sessions/castle');
    await button('Rerun with changes').click();
    await field('Steps').fill('many');
    await button('Rerun').click();
    await sees('steps must be a number.');
    expect(await accessibilityFaults(page)).toEqual([]);

    comfy.isHeld = true;
    await field('Steps').fill('5');
    await button('Rerun').click();
    await button('Let it run').click();
    await button('Rerun with changes').click();
    await sees('0 of 1 finished');
    await button('Cancel the rerun').click();
    await eventually(() => comfy.jobs() === 0);

    comfy.isHeld = false;
    await button('Rerun with changes').click();
    await page.getByRole('textbox', { name: /^Prompt/ }).fill('a lighthouse, at dawn');
    await field('Steps').fill('20, 30, 40');
    await button('Rerun 3 times').click();
    await page.waitForURL(/\/sessions\/castle\?many=0,1,2,3$/);
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect((await iterationsOf(service, 'castle'))[3]).toMatchObject({
      prompt: 'a lighthouse, at dawn',
      parameters: { steps: 40, negativePrompt: 'blurry' },
    });
    await sees('The rerun of #0 gave #1, #2, #3.');
    await page.keyboard.press('Control+z');
    await sees('Undid: Recorded 3 iterations');

    await page.goto('/sessions/castle/iterations/0');
    await button('Rerun with changes').click();
    await page.getByRole('textbox', { name: /^Prompt/ }).fill('run out of memory');
    await page.reload();
    comfy.isHeld = true;
    await button('Rerun with changes').click();
    await button('Rerun').click();
    await button('Let it run').click();
    comfy.isHeld = false;
    await sees('CUDA out of memory');
  });

  it("takes a new user to their own work in one click, and shows the folder's state", async () => {
    const output = await writeFiles(join(home, 'ComfyUI/output'), {
      'a.png': [pngWith({ prompt: textToImage('a grey heron in the reeds') }), 0],
      'b.png': [generated('a red tram on a rainy street'), 9000],
    });
    await writeFiles(join(home, 'Fooocus/outputs'), { 'c.png': generated('a moth') });
    await open();
    await page.goto('/');
    await button('Import and keep watching').first().click();
    await sees('Watching 2 pictures');
    await button('Import and keep watching').click();
    await sees('Watching 1 picture');
    await sees(/red tram/i);
    expect(await accessibilityFaults(page)).toEqual([]);

    await rename(output, `${output}-away`);
    await sees('Missing; it is picked up when it returns');
    await button(`Stop watching ${output}`).click();
    await rename(`${output}-away`, output);
    await button('Watch a folder…').click();
    await field('The folder’s full path').fill(output);
    await button('Watch').click();
    await sees('Watching 2 pictures');

    await page.getByRole('link', { name: /grey heron/i }).click();
    await button('Rerun with changes').click();
    await sees('PENTIMENTO_COMFYUI_URL=');
  });
});
