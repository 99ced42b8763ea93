import { expect, it } from '@jest/globals';
import sharp from 'sharp';
import { pictureWidth } from './support/browser.js';
import { eventually } from './support/command.js';
import { noise } from './support/pictures.js';
import { button, describePage, page, sees, service, step } from './web.fixture.js';

/** Where a picture is drawn, and the point of it, in shares, that is in the middle of its pane. */
const drawn = (name) =>
  page.getByAltText(name).evaluate((image) => {
    const box = image.getBoundingClientRect();
    const pane = image.closest('.pane').getBoundingClientRect();
    const scale = Math.min(box.width / image.naturalWidth, box.height / image.naturalHeight);
    const [width, height] = [image.naturalWidth * scale, image.naturalHeight * scale];
    const [x, y] = [box.x + (box.width - width) / 2, box.y + (box.height - height) / 2];
    const spot = [(pane.x + pane.width / 2 - x) / width, (pane.y + pane.height / 2 - y) / height];
    return { x, y, width, height, scale, spot };
  });
const isNear = (values, others, by) =>
  values.every((each, at) => Math.abs(each - others[at]) <= by);

async function open(path, name, width) {
  await page.goto(path);
  await eventually(async () => (await pictureWidth(page, name)) === width);
}

describePage("the viewer's zoom", () => {
  it('keeps the same spot in view in every mode and for another pair, and the actual size too', async () => {
    await open('/sessions/demo/compare/1/2', 'Iteration 2', 768);
    const { x, y, width, height } = await drawn('Iteration 2');
    await page.mouse.move(x + width * 0.8, y + height * 0.3);
    await page.mouse.wheel(0, -720);
    await sees('8.0×');
    const { spot } = await drawn('Iteration 2');
    for (const [mode, name] of [
      ['Slider', 'Iteration 2'],
      ['Flicker', 'Iteration 1'],
      ['Heat map', 'Heat map'],
      ['Side by side', 'Iteration 1'],
    ]) {
      await button(mode).click();
      await page.locator(`[aria-pressed=true]:has-text("${mode}")`).waitFor();
      await eventually(async () => isNear((await drawn(name)).spot, spot, 0.002));
    }

    await step(5).click();
    await eventually(async () => isNear((await drawn('Iteration 5')).spot, spot, 0.002));
    await step(2).click();
    await page.getByAltText('Iteration 2').waitFor();

    await button('1:1').click();
    await button('Slider').click();
    await page.getByRole('slider').waitFor();
    await page.keyboard.press('f');
    await eventually(async () => isNear([(await drawn('Iteration 2')).width], [768], 1));
  });

  it('zooms over the divider, which stays on the seam and in its place', async () => {
    await open('/sessions/demo/compare/1/2?mode=slider', 'Iteration 2', 768);
    const pane = await page.locator('.pane').boundingBox();
    const point = [pane.x + pane.width * 0.3, pane.y + pane.height / 2];
    const divider = async () => {
      const { x, width } = await page.getByRole('slider').boundingBox();
      return x + width / 2;
    };
    await page.mouse.dblclick(...point, { delay: 50 });
    await sees('3.0×');
    await page.mouse.wheel(0, -240);
    await sees('6.0×');

    const before = await drawn('Iteration 2');
    await page.mouse.down();
    await page.mouse.move(point[0] + 100, point[1], { steps: 2 });
    await page.mouse.up();
    expect(await divider()).toBeCloseTo(point[0] + 100, 0);
    await page.getByRole('slider').press('End');
    await page.getByRole('slider').scrollIntoViewIfNeeded();
    expect(await divider()).toBeCloseTo(pane.x + pane.width, 0);
    expect([await drawn('Iteration 1'), await drawn('Iteration 2')]).toEqual([before, before]);
  });

  it('goes on panning by key after a change of mode', async () => {
    await open('/sessions/demo/compare/1/2', 'Iteration 2', 768);
    await page.getByAltText('Iteration 1').dblclick();
    await page.keyboard.press('3');
    await button('Pause').waitFor();
    const { x } = await drawn('Iteration 1');
    await page.keyboard.press('ArrowRight');
    await eventually(async () => (await drawn('Iteration 1')).x < x);
    expect(page.url()).toMatch(/1\/2\?mode=flicker$/);
  });

  it('leaves the divider alone in a pinch', async () => {
    await open('/sessions/demo/compare/1/2?mode=slider', 'Iteration 2', 768);
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...xs) =>
      session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: xs.map((x, id) => ({ x, y: 400, id })),
      });
    await touch('touchStart', 450, 550);
    await touch('touchMove', 400, 600);
    await touch('touchEnd');
    await sees('2.0×');
    expect(await page.getByRole('slider').getAttribute('aria-valuenow')).toBe('50');
  });

  it('lines an outpaint up with its source, and shows an upscale in true pixels', async () => {
    const wide = await noise(1, 24, 16).resize(900, 600).png().toBuffer();
    const source = await sharp(wide)
      .extract({ left: 301, top: 40, width: 512, height: 512 })
      .toBuffer();
    const upscale = await sharp(source).resize(1024).jpeg().toBuffer();
    await service.record(
      'out',
      ...[source, wide, upscale].map((image) => ({ prompt: 'a', image })),
    );

    for (const pair of ['0/1', '1/0']) {
      await open(`/sessions/out/compare/${pair}?mode=slider`, 'Iteration 1', 900);
      await eventually(async () => {
        const [a, b] = [await drawn('Iteration 0'), await drawn('Iteration 1')];
        const inPixels = [a.x - b.x, a.y - b.y, a.width].map((length) => length / b.scale);
        return isNear(inPixels, [301, 40, 512], 0.5);
      });
      const whole = await drawn('Iteration 1');
      await button('Heat map').click();
      await sees('lined up');
      const heat = await drawn('Heat map');
      expect(heat.width / heat.height).toBeCloseTo(1.5);
      expect(heat.width / whole.width).toBeGreaterThan(0.9);
    }

    await open('/sessions/out/compare/0/2?mode=slider', 'Iteration 2', 1024);
    const ratio = async () =>
      (await drawn('Iteration 2')).width / (await drawn('Iteration 0')).width;
    await eventually(async () => isNear([await ratio()], [1], 0.001));
    await button('True pixels').click();
    await eventually(async () => isNear([await ratio()], [2], 0.001));
  });
});
