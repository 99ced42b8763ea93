import type { Corpus } from '../corpus/corpus.js';
import { settingTerm } from '../corpus/settings.js';
import { LISTED_NAMES } from '../parse/filters.js';
import { wordsNaming } from '../parse/named-settings.js';
import type { Query } from '../parse/query.js';
import type { Setting } from '../parse/word.js';
import { readWords } from '../parse/words.js';
import type { Scope } from '../rank/scope.js';
import { joinedAt, type QueryWord } from '../text/pattern.js';
import { fold } from '../text/tokens.js';
import { type Name, needsNames, type Vocabulary } from './names-in-query.js';

/** What the prompts and names in use have of a query's words. */
export async function vocabularyOf(query: Query, scope: Scope): Promise<Vocabulary> {
  const said = query.phrases.flatMap(({ words }) => words);
  const joined = query.phrases.flatMap(({ words }) =>
    words.flatMap((_, at) => joinedAt(words, at) ?? []),
  );
  const words: QueryWord[] = [...said, ...joined];
  const best = (await scope.words.formsOf(words)).map((forms) =>
    forms.reduce((most, { weight }) => Math.max(most, weight), 0),
  );
  const weights = new Map(words.map(({ text }, at) => [text, best[at]]));
  const vocabulary = { weightOf: ({ text }: QueryWord) => weights.get(text) ?? 0, names: [] };
  if (!needsNames(query, vocabulary)) return vocabulary;
  const unknown = said.flatMap(({ text }) => (weights.get(text) ? [] : text));
  return { ...vocabulary, names: await namesInUse(scope, unknown) };
}

/** The settings in use that a text may name, so that it must be read again with them in mind. */
export async function settingsIn({ text, quoted }: Query, corpus: Corpus): Promise<Setting[]> {
  const folded = fold(text);
  const names = quoted ? [] : await corpus.valuesOf('setting');
  const likely = names.filter((name) => folded.includes(name.split('_')[0]?.slice(0, 5) ?? ''));
  const words = likely.length > 0 ? readWords(text).words : [];
  const settings = [];
  for (const field of likely.map((name) => `.${name}` as const)) {
    const isTyped = folded.replace(/[-_.]/g, '').includes(`${field.replace(/[_.]/g, '')}:`);
    if (isTyped || wordsNaming(field, words))
      settings.push({ field, values: await corpus.valuesOf(field) });
  }
  return settings;
}

/** The labels and the listed names. Files are too many to list, so these words are looked for in theirs. */
export async function namesInUse({ corpus, words }: Scope, fileWords: string[]): Promise<Name[]> {
  const names: Name[][] = [];
  for (const field of [...LISTED_NAMES, 'label' as const]) {
    names.push((await corpus.valuesOf(field)).map((value) => ({ field, value })));
  }
  const found = await words.lookUp(
    fileWords.map((word) => ({ relation: 'is', text: settingTerm('file', word) })),
  );
  const inFiles = fileWords.filter((_, at) => found[at]?.length);
  return [...names.flat(), ...inFiles.map((value) => ({ field: 'file' as const, value }))];
}
