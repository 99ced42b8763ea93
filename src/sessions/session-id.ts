export const SESSION_ID = {
  pattern: /^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$/,
  words: "1 to 128 letters, digits, '.', '_' or '-', starting with a letter or digit",
};
