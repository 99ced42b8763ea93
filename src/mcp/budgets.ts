/** A stdio client hangs up on a message of 10 MiB. */
export const MESSAGE_BYTES = 9_000_000;
/** The longest result, pictures included, that chat hosts pass on without cutting it. */
export const CHAT_CHARACTERS = 140_000;
/** Claude Code moves text past 50,000 characters into a file. The rest is for notes and labels. */
export const TEXT_CHARACTERS = 46_000;
export const PICTURE_SIZE = 768;

/** The JSON and the label around one picture. */
export const FRAME_CHARACTERS = 300;
/** Pictures shrink in steps of this, so that calls of about the same size share cached ones. */
const PICTURE_STEP_BYTES = 2_000;

/** How large a picture fits in so many characters, as base64 in its frame. */
export function pictureBytesIn(characters: number): number {
  const bytes = ((characters - FRAME_CHARACTERS) * 3) / 4;
  return Math.floor(bytes / PICTURE_STEP_BYTES) * PICTURE_STEP_BYTES;
}
