import { sensesUnder } from './wordnet.js';

/** To the model all colours are much alike, so WordNet says which words are shades of these. */
export const BASIC_COLOURS =
  'red orange yellow green blue purple pink brown black white grey gray'.split(' ');

const FAMILIES = [
  ['noun', 'chromatic color'],
  ['noun', 'achromatic color'],
  ['adj', 'chromatic'],
  ['adj', 'achromatic'],
] as const;

let shades: { words: string[]; colours: Set<string> }[] | undefined;

/** The shades of a basic colour, each with that colour's share in it. Teal is half blue and half green. */
export function shadesOf(colour: string): Map<string, number> {
  const shares = new Map<string, number>();
  if (!BASIC_COLOURS.includes(colour)) return shares;
  shades ??= FAMILIES.flatMap(([part, term]) => sensesUnder(part, term)).map(
    ({ words, definition }) => {
      // Orange is "between red and yellow", and is neither. Nor is "red with an orange tinge" orange.
      const own = coloursIn(words);
      const defined = coloursIn(definition.replace(/ with .*/, '').split(/\W+/));
      return { words, colours: own.size > 0 ? own : defined };
    },
  );
  for (const { words, colours } of shades.filter((own) => own.colours.has(spelt(colour)))) {
    for (const word of words) shares.set(word, Math.max(shares.get(word) ?? 0, 1 / colours.size));
  }
  shares.delete(colour);
  return shares;
}

const spelt = (colour: string): string => (colour === 'gray' ? 'grey' : colour);

const coloursIn = (words: string[]): Set<string> =>
  new Set(words.filter((word) => BASIC_COLOURS.includes(word)).map(spelt));
