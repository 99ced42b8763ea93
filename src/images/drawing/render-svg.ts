import sharp from 'sharp';

/** For drawings of our own. An SVG from a user is never rendered. */
export function renderSvg(svg: string): Promise<Buffer> {
  return sharp(Buffer.from(svg)).removeAlpha().png().toBuffer();
}
