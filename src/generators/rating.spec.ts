import { expect, it } from '@jest/globals';
import { xmpRating } from './rating.js';

it.each([
  ['<a xmp:Rating="3" xmpDM:pick="-1"/>', -1],
  ['<a xmp:Rating="3" xmpDM:pick="1"/>', 3],
  ['<xmpDM:pick>-1</xmpDM:pick>', -1],
  ['<a xmpDM:pick="0"/>', undefined],
  ["<a digiKam:PickLabel='1' xmp:Rating='5'/>", -1],
  ['<digiKam:PickLabel>3</digiKam:PickLabel><xap:Rating>2</xap:Rating>', 2],
  ['<a digiKam:ColorLabel="1" xmp:RatingPercent="1"/>', undefined],
])('reads %s as %s', (xmp, rating) => {
  expect(xmpRating(Buffer.from(xmp))).toBe(rating);
});
