import type { PentimentoError } from '../common/pentimento.error.js';
import type { Filter, NameField, NumberField } from './filters.js';
import type { Passage, QueryWord } from './pattern.js';

/** A reference or a search, as `parseQuery` understood it before any session was consulted. */
export interface Query {
  text: string;
  quoted?: boolean;
  /** The text as it stands, and without its frame. A prompt that has one of these wins. */
  passages: Passage[];
  /** `session:castle` */
  sessionId?: string;
  position?: Position;
  phrases: Phrase[];
  order?: Order;
  history?: History;
  /** The verbs of the talk. They describe nothing, but may be part of a label: "sent-to-client". */
  verbs: DescribingWord[];
  /** Whether any word is not part of the description. */
  framed: boolean;
  /** Whether it goes on for several sentences, so that the edges of a description are less sure. */
  chatty: boolean;
  /** What is wrong with it, unless a prompt holds it as it stands. */
  fault?: PentimentoError;
}

export type Position = (
  | {
      kind: 'index';
      index: number;
      /** People count versions from 0 or from 1. */ version: boolean;
    }
  | { kind: 'first' | 'current' | 'previous' }
  | { kind: 'latest'; back: number }
  | { kind: 'label'; label: string }
) & {
  /** Whether a prompt or a label with the same words comes first, as for "v3". */
  yields?: boolean;
};

export interface DescribingWord extends QueryWord {
  /** A prompt may leave it unsaid: "wearing", "little". For a verb: it may tell what was done. */
  vague: boolean;
  /** Leaving it out loses nothing. */
  optional?: boolean;
  /** A colour, which no prompt says otherwise. */
  colour: boolean;
  /** The kind of name that it announces: "the ink lora". */
  announces?: NameField;
}

/** Words that belong together, or the filter that they spell. */
export interface Phrase {
  words: DescribingWord[];
  filter?: Filter;
  /** Whether the words of its filter are likelier to be a prompt's, if one has them: "portrait". */
  yields?: boolean;
  /** Whether its words are only some of a label's. */
  partial?: boolean;
  negated: boolean;
  /** Whether its place shows that it describes the picture. Any other phrase may be talk. */
  firm: boolean;
  /** Whether it is what entered or left, in a reference by history. */
  anchor: boolean;
  clause: number;
}

/** Which of several matches is meant. */
export type Order = (
  | { by: 'index'; from: 'oldest' | 'newest'; skip: number }
  | { by: NumberField; from: 'highest' | 'lowest' }
) & {
  said: DescribingWord[];
  /** Whether its words cannot be a prompt's, as those of "last supper" and "high resolution" can. */
  sure: boolean;
};

/** A place in the history, told from the anchor phrases or from the query's position. */
export interface History {
  /** `last` is the newest iteration that has the anchor. */
  event: 'entered' | 'left' | 'last';
  /** From the event; back if negative. */
  steps: number;
  /** The setting that changed, where no value is named: "before I switched models". */
  field?: NameField | NumberField;
  /** Which way that setting went: "where I lowered the cfg". */
  direction?: 'up' | 'down';
  /** Whether a verb tells the event. */
  told: boolean;
  /** Whether anything says that it speaks of an iteration, as a bare "after dark" does not. */
  sure: boolean;
}
