import type { Iteration } from '../api/types.js';

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;
const RELATIVE = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });
const DAY = new Intl.DateTimeFormat('en', { dateStyle: 'medium' });
const MONTH_MS = 30 * 86_400_000;

export function timeAgo(timestamp: string): string {
  const elapsed = Date.now() - Date.parse(timestamp);
  if (Math.abs(elapsed) > MONTH_MS) return DAY.format(new Date(timestamp));
  const unit = UNITS.find(([, length]) => Math.abs(elapsed) >= length);
  return unit ? RELATIVE.format(-Math.trunc(elapsed / unit[1]), unit[0]) : 'just now';
}

const BYTE_UNITS = ['bytes', 'kB', 'MB', 'GB', 'TB'];

export function bytesText(bytes: number): string {
  const power = Math.floor(Math.log10(bytes || 1) / 3);
  const amount = (bytes / 1000 ** power).toLocaleString('en', { maximumSignificantDigits: 3 });
  return `${amount} ${BYTE_UNITS[power]}`;
}

export const sizeText = ({ width, height }: Iteration['dimensions']): string =>
  `${width} × ${height}`;

export const OPERATION_NAMES: Record<Iteration['operation'], string> = {
  generate: 'Generation',
  edit: 'Edit',
  img2img: 'Image to image',
  inpaint: 'Inpaint',
  upscale: 'Upscale',
};

export { valueText } from '../../../src/platform/text/value-text.js';
