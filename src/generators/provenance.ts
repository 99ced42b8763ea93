/** How a picture was made. In an `edit`, the prompt is an instruction applied to another picture. */
export const OPERATIONS = ['generate', 'edit', 'img2img', 'inpaint', 'upscale'] as const;
export type Operation = (typeof OPERATIONS)[number];

/** What a picture that went in was used for. */
export const INPUT_ROLES = ['source', 'mask', 'reference', 'control'] as const;
export type InputRole = (typeof INPUT_ROLES)[number];

/** How an input was tied to an iteration of the library. */
export const MATCHED_BY = ['given', 'hash', 'name'] as const;
export type MatchedBy = (typeof MATCHED_BY)[number];

/** How an iteration's parent was chosen. In an import, `recipe` and `order` are guesses. */
export const PARENT_BY = ['given', 'source', 'recipe', 'order'] as const;
export type ParentBy = (typeof PARENT_BY)[number];

/** As in XMP: -1 is rejected, 0 is none, and the rest are stars. */
export const RATINGS = [-1, 0, 1, 2, 3, 4, 5] as const;

/** A picture that went in, as a generator's file names it. */
export interface NamedInput {
  role: InputRole;
  /** Without its folder. */
  fileName: string | null;
  /** SHA-256, in lower-case hex. */
  imageHash: string | null;
}

/** How a picture was made, and from which others. */
export interface Provenance {
  operation: Operation;
  inputs: NamedInput[];
}

/** The copy that ComfyUI's mask editor saves: `clipspace-mask-1.png`, or `clipspace-painted-masked-1.png`. */
export const MASK_EDITOR_COPY = /^clipspace-/;

export const isMaskedCopy = ({ role, fileName }: NamedInput): boolean =>
  role === 'source' && MASK_EDITOR_COPY.test(fileName ?? '');

/** A picture that went in, and the iteration that it is, once the library has it. */
export interface IterationInput extends NamedInput {
  sessionId: string | null;
  index: number | null;
  matchedBy: MatchedBy | null;
}
