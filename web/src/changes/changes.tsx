import { inputName } from '../../../src/comparison/diff/format-values.js';
import { loraRows } from '../../../src/comparison/diff/lora-diff.js';
import { arePromptVariants, takesNoPrompt } from '../../../src/generators/recipe.js';
import { Collapsible } from '../controls/collapsible.js';
import { SideTag } from '../controls/side-tag.js';
import { valueText } from '../controls/wording.js';
import { ChangeTable } from './change-table.js';
import { PathSteps } from './path-steps.js';
import { EditList, InlineDiff, PROMPT_HEIGHT } from './prompt-change.js';
import { SettingsChange, type ChangeProps } from './settings-change.js';
import { Warnings } from './warnings.js';
import { WorkflowChanges } from './workflow-changes.js';

export function Prompt({ text }: { text: string }) {
  return (
    <Collapsible height={PROMPT_HEIGHT}>
      <p class={text ? 'prompt' : 'quiet'} dir="auto">
        {text || 'No prompt was recorded.'}
      </p>
    </Collapsible>
  );
}

function SeparatePrompts(sides: Pick<ChangeProps, 'a' | 'b'>) {
  return (
    <ul class="separate-prompts">
      {(['a', 'b'] as const).map((side) => (
        <li key={side}>
          <SideTag side={side} />
          {takesNoPrompt(sides[side]) ? (
            <p class="quiet">An upscale, which takes no prompt.</p>
          ) : (
            <Prompt text={sides[side].prompt} />
          )}
        </li>
      ))}
    </ul>
  );
}

/** What changed from A to B, in words. */
export function Changes({ a, b, differences }: ChangeProps) {
  const { promptChanged, promptDetail, promptDiff, negativePromptDiff, warnings } = differences;
  const { revisedPromptDiff, loraChanges, inputChanges, workflowChanges, path } = differences;
  const loras = loraRows(loraChanges ?? []).map(({ name, setting, from, to }) => ({
    name: setting ? `${name} ${setting}` : name,
    from: from === null ? undefined : valueText(from),
    to: to === null ? undefined : valueText(to),
  }));
  const inputs = (inputChanges ?? []).map(({ role, from, to }) => ({
    name: role,
    from: from ? inputName(from) : undefined,
    to: to ? inputName(to) : undefined,
  }));
  const hasEdit = [a, b].some(({ operation }) => operation === 'edit');
  const areVariants = arePromptVariants(a, b);
  return (
    <>
      <Warnings warnings={warnings} />
      {path && hasEdit && <PathSteps path={path} />}
      <section class="block">
        <h2>Prompt {!promptChanged && <small>unchanged</small>}</h2>
        {!promptChanged && <Prompt text={b.prompt} />}
        {promptChanged && !areVariants && <SeparatePrompts a={a} b={b} />}
        {promptChanged &&
          areVariants &&
          (promptDetail ? <InlineDiff detail={promptDetail} /> : <EditList diff={promptDiff} />)}
      </section>
      {negativePromptDiff && (
        <section class="block">
          <h2>Negative prompt</h2>
          <EditList diff={negativePromptDiff} />
        </section>
      )}
      {revisedPromptDiff && (
        <section class="block">
          <h2>Revised prompt</h2>
          <EditList diff={revisedPromptDiff} />
        </section>
      )}
      <SettingsChange a={a} b={b} differences={differences} />
      {loras.length > 0 && <ChangeTable title="LoRAs" subject="LoRA" rows={loras} />}
      {inputs.length > 0 && <ChangeTable title="Input pictures" subject="Role" rows={inputs} />}
      {workflowChanges && <WorkflowChanges changes={workflowChanges} />}
      {path && !hasEdit && path.undone.length + path.applied.length > 1 && (
        <PathSteps path={path} />
      )}
    </>
  );
}
