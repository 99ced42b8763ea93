import type { QueryWord } from '../text/pattern.js';
import { WEIGHT } from '../text/weights.js';
import { type Form, formsOf } from '../text/word-forms.js';
import type { Corpus, Lookup, LookupAnswer, Run } from './corpus.js';

export type FormInUse = Form & Run;

const keyOf = ({ relation, text }: Lookup): string => `${relation} ${text}`;

/** Which forms and spellings of a query's words a corpus has. It asks each question once. */
export class WordsInUse {
  private readonly answers = new Map<string, LookupAnswer>();
  private readonly runs = new Map<string, boolean>();

  constructor(private readonly corpus: Corpus) {}

  async lookUp(lookups: Lookup[]): Promise<LookupAnswer[]> {
    const open = new Map(lookups.map((lookup) => [keyOf(lookup), lookup]));
    for (const key of open.keys()) if (this.answers.has(key)) open.delete(key);
    const answers = open.size > 0 ? await this.corpus.lookUp([...open.values()]) : [];
    for (const [at, key] of [...open.keys()].entries()) this.answers.set(key, answers[at]);
    return lookups.map((lookup) => this.answers.get(keyOf(lookup)));
  }

  /** For each word, all that can stand for it in some prompt. */
  async formsOf(words: QueryWord[]): Promise<FormInUse[][]> {
    await this.lookUp(words.flatMap(lookupsFor));
    const forms = [];
    for (const word of words) forms.push([...(await this.known(word)), ...this.guessed(word)]);
    return forms;
  }

  private async known(word: QueryWord): Promise<FormInUse[]> {
    const isUsed = (text: string): boolean => Boolean(this.answer('is', text)?.length);
    const forms = [];
    for (const form of formsOf(word).known.filter(({ tokens }) => tokens.every(isUsed))) {
      if (form.tokens.length === 1 || (await this.hasRun(form.tokens))) forms.push(form);
    }
    return forms;
  }

  private guessed(word: QueryWord): FormInUse[] {
    const forms = formsOf(word);
    if (!forms.mayBeMisspelled) return [];
    const longer = this.answer('starts', word.text);
    const guesses = [
      ...new Set([...(longer ?? []), ...(this.answer('resembles', word.text) ?? [])]),
    ]
      .map((guess) => ({ tokens: [guess], weight: forms.guess(guess) }))
      .filter(({ weight }) => weight > 0);
    const unlisted = { tokens: word.tokens, isPrefix: true, weight: WEIGHT.start };
    return longer ? guesses : [...guesses, unlisted];
  }

  private answer(relation: Lookup['relation'], text: string): LookupAnswer {
    return this.answers.get(keyOf({ relation, text }));
  }

  private async hasRun(tokens: string[]): Promise<boolean> {
    const key = tokens.join(' ');
    const isFound = this.runs.get(key) ?? (await this.findRun(tokens));
    this.runs.set(key, isFound);
    return isFound;
  }

  private async findRun(tokens: string[]): Promise<boolean> {
    for await (const entries of this.corpus.candidates({ tokens }, [], 'newest')) {
      if (entries.some(({ description }) => description.own.find(tokens).length > 0)) return true;
    }
    return false;
  }
}

function lookupsFor(word: QueryWord): Lookup[] {
  const { known, mayBeMisspelled } = formsOf(word);
  const relations = mayBeMisspelled ? (['starts', 'resembles'] as const) : [];
  return [
    ...known.flatMap(({ tokens }) => tokens.map((text) => ({ relation: 'is', text }) as const)),
    ...relations.map((relation) => ({ relation, text: word.text })),
  ];
}
