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
  /** The verbs among the filler. They describe nothing, but may be part of a label: "sent-to-client". */
  verbs: Word[];
  /** The words that narrow it or turn its meaning, but that no rule has applied. */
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
  /** `last` is the newest iteration that has the anchor, and `revised` one that keeps it in a new prompt. */
  event: 'entered' | 'left' | 'returned' | 'revised' | 'last';
  /** From the event; back if negative. */
  steps: number;
  /** The same from a position, the last first: "the one before the parent of #5" has two. */
  hops: { steps: number; byParents: boolean }[];
  /** Whether it is the nearest that fits the rest, however far: "the first boat after the bus". */
  isNearest: boolean;
  /** Whether the steps go by the order of making, where they would otherwise follow the parents. */
  byAge: boolean;
  /** Whether the anchor was there before, and became different: "before I changed the hat". */
  isAltered?: boolean;
  /** Its words, if a prompt could well have them all: "the girl lost in the forest". */
  asWords: Word[];
  /** The setting that changed, where no value is named: "before I switched models". */
  field?: NameField | NumberField;
  /** Which way that setting went: "where I lowered the cfg". */
  direction?: 'raise' | 'lower';
  /** Whether its verb is one that is known to add, remove or change. */
  hasDirection: boolean;
  /** Whether its verb can only mean one of the first two. */
  addsOrRemoves: boolean;
  /** Whether its verb could mean any of the three. "Tried" and "made" can only bring a thing. */
  hasUnknownVerb: boolean;
  /** Whether it clearly speaks of the history. "After dark" may be only words of a prompt. */
  sure: boolean;
}
