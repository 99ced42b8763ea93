import { useState } from 'preact/hooks';
import type { PromptDetail, PromptDiff } from '../api/types.js';
import { Collapsible } from '../controls/collapsible.js';
import { valueText } from '../controls/wording.js';
import { elide, type Elision } from './elision.js';
import { isPunctuation, marksOf, type Mark } from './marks.js';

const KINDS = ['added', 'removed', 'moved', 'reweighted'] as const;

const kindOf = (mark: Mark): string => mark.kept ?? (isPunctuation(mark) ? 'punctuation' : mark.op);

export const PROMPT_HEIGHT = 240;

function Unchanged({ before, hidden, after }: Elision) {
  const [shown, setShown] = useState('');
  return (
    <>
      {before}
      {hidden === '' || shown === hidden ? (
        hidden
      ) : (
        <button type="button" class="elided" onClick={() => setShown(hidden)}>
          unchanged text
        </button>
      )}
      {after}
    </>
  );
}

/** Both prompts as one text. Each kind of change has a sign and a line, besides its colour. */
export function InlineDiff({ detail }: { detail: PromptDetail }) {
  const marks = marksOf(detail);
  const kinds = KINDS.filter((kind) => marks.some((mark) => kindOf(mark) === kind));
  return (
    <>
      <Collapsible height={PROMPT_HEIGHT}>
        <p class="prompt" dir="auto">
          {marks.map((mark, at) => {
            if (mark.op === 'equal') {
              return (
                <Unchanged key={at} {...elide(mark.text, at === 0, at === marks.length - 1)} />
              );
            }
            const Tag = mark.op === 'added' ? 'ins' : 'del';
            return (
              <Tag key={at} class={`mark ${kindOf(mark)}`}>
                {mark.text}
              </Tag>
            );
          })}
        </p>
      </Collapsible>
      {detail.weights.length > 0 && (
        <ul class="weights" aria-label="Weights">
          {detail.weights.map(({ term, from, to }, at) => (
            <li key={at}>
              <bdi>{term}</bdi>
              <span>
                {valueText(from)} → <b>{valueText(to)}</b>
              </span>
            </li>
          ))}
        </ul>
      )}
      <p class="legend" aria-hidden>
        {kinds.map((kind) => (
          <span key={kind} class={`mark ${kind}`}>
            {kind}
          </span>
        ))}
      </p>
    </>
  );
}

/** `old → new`, unless the words themselves hold an arrow and so cannot be told apart. */
function Replacement({ text }: { text: string }) {
  const sides = text.split(' → ');
  if (sides.length !== 2) return <>{text}</>;
  return (
    <>
      <del class="mark removed">{sides[0]}</del> <ins class="mark added">{sides[1]}</ins>
    </>
  );
}

export function EditList({ diff: { added, removed, modified } }: { diff: PromptDiff }) {
  return (
    <Collapsible height={PROMPT_HEIGHT / 2}>
      <ul class="edits prompt">
        {added.map((text, at) => (
          <li key={`added ${at}`}>
            <ins class="mark added">{text}</ins>
          </li>
        ))}
        {removed.map((text, at) => (
          <li key={`removed ${at}`}>
            <del class="mark removed">{text}</del>
          </li>
        ))}
        {modified.map((text, at) => (
          <li key={`modified ${at}`}>
            <Replacement text={text} />
          </li>
        ))}
      </ul>
    </Collapsible>
  );
}
