import { expect, it } from '@jest/globals';
import { excerpt } from './excerpt.js';

it.each([
  ['a Red fox', 'fox red', ['a ', 'Red', ' ', 'fox', '']],
  ['a cat at dawn', 'a', ['', 'a', ' cat at dawn']],
  [`${'wide shot, '.repeat(9)}a heron`, 'heron', ['…shot, wide shot, a ', 'heron', '']],
  ['一只黑色的猫', '黑色', ['一只', '黑色', '的猫']],
  ['starry night', 'stary', ['starry night']],
  ['v1x5 (fog)', '( v1.5', ['v1x5 (fog)']],
])('marks in %j what %j finds', (prompt, q, parts) => {
  expect(excerpt(prompt, q)).toEqual(parts);
});
