import type { Type } from '@nestjs/common';
import type { Caller } from '../auth/caller.js';
import type { Picture } from '../images/image.js';
import type { ImagesMode } from './images-mode.js';

/** What a model reads to choose a tool and call it. */
export interface ToolSpec<Input> {
  name: string;
  title: string;
  description: string;
  effect: 'reads' | 'adds' | 'moves';
  input: Type<Input>;
  /**
   * The shape of `data`. A tool that can return pictures has none, because it would oblige
   * `structuredContent`, and some hosts then show nothing else.
   */
  output?: Type;
}

export interface ToolContext {
  caller: Caller;
  /** What this connection asks for when a call does not say. */
  images: ImagesMode;
}

export interface LabelledPicture {
  label: string;
  render(maxBytes: number): Promise<Picture>;
}

export interface ToolOutcome {
  data: object;
  pictures?: LabelledPicture[];
  /** Ever leaner forms of `data`, for when it leaves the pictures no room. */
  leaner?: object[];
  /** The caller asked for originals, so the result need only fit in a message, not in a chat. */
  holdsOriginals?: boolean;
}

export interface Tool<Input extends object = object> {
  readonly spec: ToolSpec<Input>;
  call(input: Input, context: ToolContext): Promise<ToolOutcome>;
}
