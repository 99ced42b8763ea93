import { newestBlockFirst, postingsOf } from './prompt-index.js';
import { termsOf, wordTerm } from './terms.js';
import { keysOfLookup, keysOfWord } from './vocabulary.js';

const RELATIONS = {
  starts: (word, text) => word !== text && word.startsWith(text),
  ends: (word, text) => word !== text && word.endsWith(text),
  holds: (word, text) => word.indexOf(text) > 0,
};

const keyOf = ({ term, sessionKey, block }) => `${sessionKey} ${block} ${term}`;

/** An index of rows (`sessionKey`, `index`, `prompt`) that counts how many of them are read. */
export function memoryIndex(rows, mostWords = 100) {
  const postings = [...new Set(rows.map((row) => row.sessionKey))]
    .flatMap((key) => {
      const own = rows.filter(({ sessionKey }) => sessionKey === key);
      return postingsOf(
        key,
        new Map(own.map(({ index, prompt }) => [index, termsOf(prompt).terms])),
      );
    })
    .sort(newestBlockFirst);
  const byKey = new Map(postings.map((posting) => [keyOf(posting), posting]));
  const termsByPrompt = new Map(rows.map(({ prompt }) => [prompt, termsOf(prompt).terms]));
  const vocabulary = [...new Set(rows.flatMap(({ prompt }) => termsOf(prompt).words))];

  const answer = (lookup) => {
    if (lookup.relation === 'is') {
      return postings.some(({ term }) => term === wordTerm(lookup.text)) ? [lookup.text] : [];
    }
    const keys = keysOfLookup(lookup);
    const filedWith = (word) => (key) => keysOfWord(word).includes(key);
    if (lookup.relation === 'resembles')
      return vocabulary.filter((word) => keys.some(filedWith(word)));
    const words = vocabulary.filter(
      (word) => RELATIONS[lookup.relation](word, lookup.text) && keys.every(filedWith(word)),
    );
    return words.length > mostWords ? undefined : words;
  };

  const index = {
    rowsRead: 0,
    postings: async (terms, limit, before) =>
      terms.flatMap((term) =>
        postings
          .filter(
            (posting) =>
              posting.term === term && (!before || newestBlockFirst(posting, before) > 0),
          )
          .slice(0, limit),
      ),
    postingsAt: async (keys) => keys.flatMap((key) => byKey.get(keyOf(key)) ?? []),
    newestWithTerms: async (terms, limit) => {
      const holders = rows
        .filter(({ prompt }) => terms.every((term) => termsByPrompt.get(prompt).has(term)))
        .sort((one, other) => other.sessionKey - one.sessionKey || other.index - one.index)
        .slice(0, limit);
      index.rowsRead += holders.length;
      return { rows: holders, last: holders[limit - 1] };
    },
    words: async (lookups) => lookups.map(answer),
    rows: async (keys) => {
      index.rowsRead += keys.length;
      return keys.map((place) =>
        rows.find((row) => row.sessionKey === place.sessionKey && row.index === place.index),
      );
    },
  };
  return index;
}

export function sessionOf(prompts) {
  return prompts.map((prompt, index) => ({ sessionKey: 1, index, prompt }));
}
