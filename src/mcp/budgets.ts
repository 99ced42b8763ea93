/** A stdio client hangs up on a message of 10 MiB. */
export const MESSAGE_BYTES = 9_000_000;
/** What chat hosts take without cutting it. */
export const CHAT_CHARACTERS = 140_000;
export const PICTURE_SIZE = 768;

/** The JSON and the label around one picture. */
export const FRAME_CHARACTERS = 300;
/** Pictures shrink in steps of this, so that calls of about the same size share cached ones. */
const PICTURE_STEP_BYTES = 2_000;
export const MIN_PICTURE_CHARACTERS = FRAME_CHARACTERS + Math.ceil(PICTURE_STEP_BYTES / 3) * 4;

/** How large a picture fits in so many characters, as base64 in its frame. */
export function pictureBytesIn(characters: number): number {
  const bytes = ((characters - FRAME_CHARACTERS) * 3) / 4;
  return Math.floor(bytes / PICTURE_STEP_BYTES) * PICTURE_STEP_BYTES;
}
