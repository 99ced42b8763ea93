/** A value for people to read: text as it is, anything else as JSON without float noise. */
export function valueText(value: unknown): string {
  if (typeof value === 'string' && value.trim() !== '') return value;
  return JSON.stringify(value, (_key, item: unknown) =>
    typeof item === 'number' ? withoutFloatNoise(item) : item,
  );
}

/** 0.8 for the double 0.8000000000000003 and for the single 0.800000011920929. */
function withoutFloatNoise(value: number): number {
  if (Number.isInteger(value)) return value;
  const rounded = (digits: number): number => Number(value.toPrecision(digits));
  return Math.fround(rounded(6)) === value ? rounded(6) : rounded(12);
}
