import type { JsonValue } from '../../platform/text/json.js';

const PICTURE_ENDING =
  /\.(?:a?png|jpe?g|jfif|webp|avif|gif|bmp|tiff?|heic)(?: \[\w+\]|\?[^\s?]*)?$/i;
const MAX_PATH_CHARACTERS = 2048;

/** Whether a value is a picture's name, path or address. */
export function isPictureName(value: JsonValue | undefined): value is string {
  return (
    typeof value === 'string' &&
    value.length <= MAX_PATH_CHARACTERS &&
    !value.includes('\n') &&
    PICTURE_ENDING.test(value)
  );
}
