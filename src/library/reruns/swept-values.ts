/** `20, 30, 40` is three values. Any other text is one, since a prompt has commas of its own. */
export function sweptValues(text: string): string[] {
  const parts = text.trim().split(/\s*,\s*|\s+/);
  return parts.every((part) => /^-?[\d.]+$/.test(part)) ? parts : [text];
}
