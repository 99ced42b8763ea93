/** The few characters that we draw, as strokes on a 4 × 6 grid: a server may have no fonts. */
const GLYPHS: Partial<Record<string, string>> = {
  0: 'M2 0C-.3 0-.3 6 2 6C4.3 6 4.3 0 2 0',
  1: 'M.8 1.2L2.2 0V6M.8 6H3.6',
  2: 'M.4 1.3C.8-.6 3.8-.3 3.6 1.7C3.5 3 1.5 4.3 .3 6H3.8',
  3: 'M.4 .7C2-.9 5 1 1.8 2.8C5.4 3.3 3 7.3 .2 5.3',
  4: 'M3 6V0L0 4.2H4',
  5: 'M3.5 0H.8L.5 2.7C4.8 1 4.8 7.7 .3 5.5',
  6: 'M3.3 .2C-.6-.4-.4 6 2 6C4.4 6 4.4 2.4 2.1 2.4C1.3 2.4 .7 2.8 .4 3.5',
  7: 'M.2 0H3.8L1.4 6',
  8: 'M2 2.8C-.1 2.4 .2 0 2 0C3.8 0 4.1 2.4 2 2.8C-.5 3.2-.2 6 2 6C4.2 6 4.5 3.2 2 2.8',
  9: 'M.7 5.8C4.6 6.4 4.4 0 2 0C-.4 0-.4 3.6 1.9 3.6C2.7 3.6 3.3 3.2 3.6 2.5',
  A: 'M0 6L2 0L4 6M.8 4H3.2',
  I: 'M2 0V6M1 0H3M1 6H3',
  L: 'M.4 0V6H4',
  N: 'M0 6V0L4 6V0',
  O: 'M2 0C-.7 0-.7 6 2 6C4.7 6 4.7 0 2 0',
  R: 'M.2 6V0H2C4.4 0 4.4 3.2 2 3.2H.2M2 3.2L3.9 6',
  S: 'M3.7 .8C2.5-.7-.4 .3 .5 2C1.2 3.2 3.8 2.8 3.8 4.5C3.8 6.4 .8 6.4 .1 5',
  T: 'M0 0H4M2 0V6',
  U: 'M.1 0V4C.1 6.7 3.9 6.7 3.9 4V0',
};
const ADVANCE = 6;

/** SVG for white text on a dark plate, `height` pixels tall, with its top left corner at x, y. */
export function textPlate(text: string, x: number, y: number, height: number): string {
  const glyphs = Array.from(
    text,
    (glyph, place) =>
      `<path transform="translate(${3 + place * ADVANCE} 3)" d="${GLYPHS[glyph] ?? ''}"/>`,
  );
  return `<g transform="translate(${x} ${y}) scale(${height / 12})">
    <rect width="${text.length * ADVANCE + 4}" height="12" rx="2" opacity=".75"/>
    <g fill="none" stroke="#fff" stroke-width=".9" stroke-linecap="round" stroke-linejoin="round">${glyphs.join('')}</g>
  </g>`;
}
