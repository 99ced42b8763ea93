import type { Type } from '@nestjs/common';
import type { ImageMode } from '../comparison/image-mode.js';
import type { Picture } from '../images/image.js';
import type { Caller } from '../platform/auth/caller.js';
import type { CallControl } from './protocol/handler.js';

/** What a model reads to choose a tool and call it. */
export interface ToolSpec<Input> {
  name: string;
  title: string;
  description: string;
  /** Sets the hints for hosts. Read-only keys may call only `reads` and `exports`. */
  effect: 'reads' | 'exports' | 'adds' | 'overwrites';
  /** A second call with the same arguments changes nothing, whatever they are. */
  isIdempotent?: boolean;
  /** It can fetch a URL, which hosts are told as `openWorldHint`. */
  downloads?: boolean;
  input: Type<Input>;
  /**
   * The shape of `data`. A tool that can return pictures has none, because it would oblige
   * `structuredContent`, and some hosts then show nothing else.
   */
  output?: Type;
  /** The `ui://` resource that shows the result, in hosts that have MCP Apps. */
  appUri?: string;
}

export interface ToolContext extends CallControl {
  caller: Caller;
  /** The connection's default for calls that give no `images`. */
  images: ImageMode;
}

export interface LabelledPicture {
  label: string;
  render(maxBytes: number): Promise<Picture>;
}

export interface ToolOutcome {
  data: object;
  pictures?: LabelledPicture[];
  /** The items of `data`, if it is a page that a lower `limit` shortens and a cursor continues. */
  pageItems?: unknown[];
  /** Shorter forms of `data`, tried in order before any of it is cut to fit a chat. */
  fallbacks?: object[];
  /** Tells the model what the result lacks, and how to get it. */
  more?: string;
  /** The caller asked for all of it, so the result need only fit in a message, not in a chat. */
  isWhole?: boolean;
}

export interface Tool<Input extends object = object> {
  readonly spec: ToolSpec<Input>;
  /** False for a tool that cannot work with the service's settings, or with this caller's key. */
  isListedFor?(caller: Caller): boolean;
  call(input: Input, context: ToolContext): Promise<ToolOutcome>;
}
