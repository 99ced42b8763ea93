import { expect, it } from '@jest/globals';
import { commonSize } from './common-size.js';

it('picks one size for two of equal area, in either order', () => {
  const [tall, wide] = [
    { width: 512, height: 768 },
    { width: 768, height: 512 },
  ];
  expect(commonSize(tall, wide)).toMatchObject(tall);
  expect(commonSize(wide, tall)).toMatchObject(tall);
});

it('scales very large pictures down', () => {
  const huge = { width: 16_000, height: 4000 };
  expect(commonSize(huge, huge)).toMatchObject({ width: 8192, height: 2048, resized: true });
});
