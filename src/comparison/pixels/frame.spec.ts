import { expect, it } from '@jest/globals';
import { commonFrame } from './frame.js';

it('picks one size for two of equal area, in either order', () => {
  const [tall, wide] = [
    { width: 512, height: 768 },
    { width: 768, height: 512 },
  ];
  expect(commonFrame(tall, wide)).toMatchObject(tall);
  expect(commonFrame(wide, tall)).toMatchObject(tall);
});

it('scales very large pictures down', () => {
  const huge = { width: 16_000, height: 4000 };
  expect(commonFrame(huge, huge)).toMatchObject({ width: 8192, height: 2048, resized: true });
});
