import type { NamedInput, Operation } from '../../../generators/provenance.js';
import type { JsonObject } from '../../../platform/text/json.js';

/** What grouping knows of an image file, or of an iteration that the library already has. */
export interface GroupablePicture {
  imageHash: string | null;
  /** With its folders, if they are known, and forward slashes. */
  path: string;
  prompt: string;
  operation: Operation;
  inputs: NamedInput[];
  parameters: JsonObject;
  dimensions?: { width: number; height: number };
  timestamp: Date;
  /** The session that already holds it. Pictures of different sessions are never grouped. */
  sessionId?: string;
}

/** The pictures of one piece of work. */
export interface Work<Member extends GroupablePicture = GroupablePicture> {
  /** Oldest first. */
  pictures: Member[];
  /** What the prompts are about, in their own words. Empty if there is no prompt. */
  title: string;
  /** The session that holds some of the pictures. */
  sessionId?: string;
}
