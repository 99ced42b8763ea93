import type { PentimentoError } from '../../platform/errors/pentimento.error.js';
import type { Passage } from '../text/pattern.js';
import type { NameField, NumberField } from './filters.js';
import type { Meaning, Word } from './word.js';

/** A reference or a search, as it was parsed, before any session was consulted. */
export interface Query {
  text: string;
  quoted?: boolean;
  /** The text as it stands, and without its filler. A prompt that has one of these wins. */
  passages: Passage[];
  /** `session:castle` */
  sessionId?: string;
  position?: Position;
  words: Word[];
  phrases: Phrase[];
  history?: HistoryQuery;
  nested?: Nested;
  /** The words that no rule has applied, and that are not known to be harmless. */
  unapplied: Word[];
  /** Whether it names an edit by its subject or its place: "the scarf change", "the first edit". */
  namesEdit?: boolean;
  /** Whether any word is not part of the description. */
  hasFillerWords: boolean;
  /** Whether it goes on for several sentences, so that the edges of a description are less sure. */
  chatty: boolean;
  /** What is wrong with it, unless a prompt holds it as it stands. */
  fault?: PentimentoError;
}

export type Position =
  /** People count a `version` from 0 or from 1. */
  (
    | { kind: 'index'; index: number; version: boolean }
    | { kind: 'first' | 'current' | 'previous' }
    | { kind: 'latest'; back: number }
    | { kind: 'label'; label: string }
  ) & {
    /** Whether a prompt or a label with the same words comes first, as for "v3". */
    prefersPrompt?: boolean;
  };

/** The parts of a reference that holds another. Each is resolved as a reference of its own. */
export type Nested =
  /** "The parent of THE BEST FOX" */
  | { anchor: string }
  /** "THE BEST FOX before #10" is looked for up to the `limit`, which is "the one I made before #10". */
  | { subject: string; limit: string; side: 'before' | 'after' };

/** Words that belong together, or the filter or order that they spell. */
export interface Phrase extends Meaning {
  words: Word[];
  /** Whether some of its words were dropped. */
  partial?: boolean;
  /** Whether the dropped words could have described the picture. */
  tentative?: boolean;
  negated: boolean;
  /** Whether its place shows that it describes the picture. Any other phrase may be filler. */
  required: boolean;
  /** Whether it is what entered or left, in a reference by history. */
  anchor: boolean;
  clause: number;
}

/** A place in the history, counted from the event of the anchor phrases or from a position. */
export interface HistoryQuery {
  /** `last` is the newest iteration that has the anchor. It is `altered` where it was there before and
   * became different, and `revised` where a new prompt keeps it. */
  event: 'entered' | 'left' | 'altered' | 'returned' | 'revised' | 'last';
  /** From the event; back if negative. */
  steps: number;
  /** The same from a position, the last first: "the one before the parent of #5" has two. */
  hops: { steps: number; byParents: boolean }[];
  /** Whether the steps go by the order of making, where they would otherwise follow the parents. */
  byAge: boolean;
  /** Its words, if a prompt could well have them all: "the girl lost in the forest". */
  asWords: Word[];
  /** The setting that changed, where no value is named: "before I switched models". */
  field?: NameField | NumberField;
  /** Which way that setting went: "where I lowered the cfg". */
  direction?: 'raise' | 'lower';
  /** What its verb does to the anchor. "Tried" and "made" count as none, as they can only bring it. */
  verb: 'addsOrRemoves' | 'changes' | 'unknown' | 'none';
  /** Whether it clearly speaks of the history. "After dark" may be only words of a prompt. */
  sure: boolean;
}

export const hasDirection = ({ verb }: HistoryQuery): boolean =>
  verb === 'addsOrRemoves' || verb === 'changes';
