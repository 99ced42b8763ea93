const pattern = (name: string): RegExp =>
  new RegExp(String.raw`(?<!\S)${name}:(?:"([^"]*)"|(\S*[^\s,]))`, 'gi');

/** The value of a typed filter, such as `model:flux`, in a query. */
export function getFilter(query: string, name: string): string | undefined {
  const [, quoted, bare] = pattern(name).exec(query) ?? [];
  return quoted ?? bare;
}

/** The query with that filter set to a value, or with an empty one taken out. */
export function withFilter(query: string, name: string, value: string): string {
  const rest = query.replace(pattern(name), '').replace(/\s+/g, ' ').trim();
  if (!value) return rest;
  const typed = /[\s,]/.test(value) ? `"${value.replaceAll('"', ' ')}"` : value;
  return `${rest} ${name}:${typed} `.trimStart();
}

/** What is left of a query to be found in prompts. */
export const withoutFilters = (query: string): string => query.replace(pattern('-?[a-z]+'), '');
