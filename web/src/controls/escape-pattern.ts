/** `RegExp.escape` is too new for the browsers that the page supports. */
export const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
