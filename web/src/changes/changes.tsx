import { TriangleAlert } from 'lucide-preact';
import { Folded } from '../controls/folded.js';
import { EditList, InlineDiff, PROMPT_HEIGHT } from './prompt-change.js';
import { type ChangeProps, SettingsChange } from './settings-change.js';

export function Prompt({ text }: { text: string }) {
  return (
    <Folded height={PROMPT_HEIGHT}>
      <p class={text ? 'prompt' : 'quiet'} dir="auto">
        {text || 'No prompt was recorded.'}
      </p>
    </Folded>
  );
}

/** What changed from A to B, in words. */
export function Changes({ a, b, differences }: ChangeProps) {
  const { promptChanged, promptDetail, promptDiff, negativePromptDiff, warnings } = differences;
  return (
    <>
      {warnings && warnings.length > 0 && (
        <ul class="warnings" aria-label="Warnings">
          {warnings.map((warning) => (
            <li key={warning}>
              <TriangleAlert aria-hidden />
              {warning}
            </li>
          ))}
        </ul>
      )}
      <section class="block">
        <h2>Prompt {!promptChanged && <small>unchanged</small>}</h2>
        {!promptChanged && <Prompt text={b.prompt} />}
        {promptChanged &&
          (promptDetail ? <InlineDiff detail={promptDetail} /> : <EditList diff={promptDiff} />)}
      </section>
      {negativePromptDiff && (
        <section class="block">
          <h2>Negative prompt</h2>
          <EditList diff={negativePromptDiff} />
        </section>
      )}
      <SettingsChange a={a} b={b} differences={differences} />
    </>
  );
}
