/** The start of a text, with an ellipsis where it was cut. */
export function truncate(text: string, characters: number): string {
  if (text.length <= characters) return text;
  return `${text.slice(0, characters).replace(/\p{Surrogate}$/u, '')}…`;
}
