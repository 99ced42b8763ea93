import type { PromptDetail, PromptDiff } from '../api/types.js';
import { isPunctuation, type Mark, marksOf } from './marks.js';

const KINDS = ['added', 'removed', 'moved', 'reweighted'] as const;

const kindOf = (mark: Mark): string => mark.kept ?? (isPunctuation(mark) ? 'punctuation' : mark.op);

/** Both prompts as one text. Each kind of change has a sign and a line, besides its colour. */
export function InlineDiff({ detail }: { detail: PromptDetail }) {
  const marks = marksOf(detail);
  const kinds = KINDS.filter((kind) => marks.some((mark) => kindOf(mark) === kind));
  return (
    <>
      <p class="prompt" dir="auto">
        {marks.map((mark, at) => {
          if (mark.op === 'equal') return mark.text;
          const Tag = mark.op === 'added' ? 'ins' : 'del';
          return (
            <Tag key={at} class={`mark ${kindOf(mark)}`}>
              {mark.text}
            </Tag>
          );
        })}
      </p>
      {detail.weights.length > 0 && (
        <ul class="weights" aria-label="Weights">
          {detail.weights.map(({ term, from, to }, at) => (
            <li key={at}>
              <bdi>{term}</bdi>
              <span>
                {from} → <b>{to}</b>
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

export function EditList({ diff: { added, removed, modified } }: { diff: PromptDiff }) {
  return (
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
        <li key={`modified ${at}`}>{text}</li>
      ))}
    </ul>
  );
}
