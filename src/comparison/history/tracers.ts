import type { Recipe } from '../../generators/recipe.js';
import { isJsonObject, type JsonValue } from '../../platform/common/json.js';
import { PentimentoError } from '../../platform/common/pentimento.error.js';
import { PromptText } from '../../resolution/text/prompt-text.js';
import { tokenize } from '../../resolution/text/tokens.js';
import { WEIGHT } from '../../resolution/text/weights.js';
import { diffParameters } from '../diff/parameter-diff.js';
import type { TraceEventDto } from './trace.dto.js';

export type TracedChange = Pick<TraceEventDto, 'event' | 'from' | 'to'>;

/** What happened to the traced thing between a parent, if there is one, and its child. */
export type Tracer = (parent: Recipe | undefined, child: Recipe) => TracedChange | undefined;

/** A prompt has a term as whole words, whatever their case and accents; "no fog" has no fog. */
export function termTracer(term: string): Tracer {
  const words = tokenize(term);
  if (words.length === 0) throw new PentimentoError('VALIDATION_FAILED', 'term must not be blank.');
  const isDenial = PromptText.of(term).denied.size > 0;
  const search = (prompt: string): boolean => {
    const text = PromptText.of(prompt);
    const isWanted = (start: number): boolean => isDenial || !text.denied.has(start);
    return text.find(words).some(({ start, weight }) => weight === WEIGHT.whole && isWanted(start));
  };
  // A child is usually the next one's parent, so each prompt is searched once.
  let last = { prompt: '', isPresent: false };
  const hasTerm = (prompt: string): boolean => {
    if (prompt !== last.prompt) last = { prompt, isPresent: search(prompt) };
    return last.isPresent;
  };

  return (parent, { prompt }) => {
    if (parent?.prompt === prompt) return undefined;
    const [wasPresent, isPresent] = [hasTerm(parent?.prompt ?? ''), hasTerm(prompt)];
    if (isPresent === wasPresent) return undefined;
    return { event: isPresent ? 'entered' : 'left' };
  };
}

/** `path` is written as in a comparison's `parametersDetail`. */
export function parameterTracer(path: string): Tracer {
  const keys = (path.match(/(?:\\.|[^.])+/gs) ?? [path]).map((key) => key.replace(/\\(.)/gs, '$1'));
  const valueIn = (recipe: Recipe | undefined): JsonValue | undefined =>
    keys.reduce<JsonValue | undefined>(
      (value, key) => (isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined),
      recipe?.parameters,
    );

  return (parent, child) => {
    const [from, to] = [valueIn(parent), valueIn(child)];
    if (from === undefined)
      return to === undefined ? undefined : { event: 'entered', from: null, to };
    if (to === undefined) return { event: 'left', from, to: null };
    const isSame = diffParameters({ [path]: from }, { [path]: to }).length === 0;
    return isSame ? undefined : { event: 'changed', from, to };
  };
}
