const NUMBERS = `2/two/dois/duas 3/three/tres 4/four/quatro 5/five/cinco 6/six/seis 7/seven/sete
  8/eight/oito 9/nine/nove 10/ten/dez`
  .split(/\s+/)
  .map((forms) => forms.split('/'));
const KATAKANA = /^[ァ-ヶー]{2,}$/u;
const HIRAGANA = /^[ぁ-ゖー]{2,}$/u;
/** From a hiragana letter to the katakana of the same sound. */
const KANA_OFFSET = 0x60;
const COLOURED_THING = /^([黑黒白红赤蓝青绿黄灰紫])([^色\P{sc=Han}])$/u;

/** Other ways to write the same word: 2 and two, リンゴ and りんご, 白猫 and 白色的猫. */
export function variantsOf(word: string): string[] {
  const [digits, ...names] = NUMBERS.find((forms) => forms.includes(word)) ?? [];
  if (digits) return word === digits ? names : [digits];
  if (word === 'b&w') return ['black and white', 'black & white'];
  // Booru tags count people in the word itself.
  if (['girl', 'boy', 'woman', 'man'].includes(word)) return [`1${word}`];
  if (HIRAGANA.test(word)) return [shifted(word, KANA_OFFSET)];
  if (KATAKANA.test(word)) return [shifted(word, -KANA_OFFSET), ...withoutLongVowel(word)];
  const [, colour, thing] = COLOURED_THING.exec(word) ?? [];
  return colour && thing ? ['色的', '色', 'い'].map((link) => colour + link + thing) : [];
}

function shifted(kana: string, offset: number): string {
  return kana.replace(/[^ー]/gu, (letter) => String.fromCharCode(letter.charCodeAt(0) + offset));
}

/** ソファー is also written ソファ. In a shorter word the mark tells words apart: バー, カラー. */
function withoutLongVowel(word: string): string[] {
  return word.length > 3 && word.endsWith('ー') ? [word.slice(0, -1)] : [];
}
