// A setting is known by its name only where some iteration has it: "high chaos", "clip skip 2".
import { stemsOf } from '../text/stems.js';
import type { ParameterField } from './filters.js';
import { is, mergeWords, type Setting, type Word } from './word.js';

const MAX_WORDS = 4;
/** A first part with a stem this long stands for the whole name: "denoise" for `denoising_strength`. */
const MIN_STEM = 6;

/** The words that say a setting's name, if any do. */
export function wordsNaming(field: ParameterField, words: Word[]): Word[] | undefined {
  const parts = field.slice(1).split('_');
  const [name, [stem = '']] = [parts.join(''), stemsOf(parts[0] ?? '')];
  for (const [start, word] of words.entries()) {
    if (!is(word, 'open')) continue;
    let said = '';
    for (const [at, { text }] of words.slice(start, start + 2 * MAX_WORDS).entries()) {
      said += text.replace(/[-_.]/g, '');
      if (said === name) return words.slice(start, start + at + 1);
      if (!name.startsWith(said)) break;
    }
    const isShortened = stem.length >= MIN_STEM && word.text.startsWith(stem);
    if (isShortened && !is(word, 'sampler', 'cfg', 'negative')) return [word];
  }
  return undefined;
}

/** Makes one word of each name. The longest name gets the words that several could have. */
export function markSettings(words: Word[], settings: readonly Setting[]): void {
  const named = settings.map((setting) => ({
    setting,
    run: wordsNaming(setting.field, words) ?? [],
  }));
  for (const { setting, run } of named.sort((one, other) => other.run.length - one.run.length)) {
    const classes: Word['classes'] = new Set(['open', 'setting']);
    if (is(run[0], 'done')) classes.add('done');
    if (run.every((word) => words.includes(word))) mergeWords(words, run, { classes, setting });
  }
}
