import { useState } from 'preact/hooks';
import type { RerunDto } from '../../../src/library/reruns/rerun.dto.js';
import { sweptValues } from '../../../src/library/reruns/swept-values.js';
import { iterationPath } from '../api/paths.js';
import { callApi } from '../api/request.js';
import type { Iteration } from '../api/types.js';
import { DialogButtons } from '../controls/dialog-buttons.js';
import { Form } from '../controls/form.js';
import { useSubmit } from '../session/use-submit.js';
import { notify } from '../shell/notices.js';
import { useDraft } from '../state/use-draft.js';
import type { RerunSubject } from './rerun-dialog.js';
import { reportOf } from './rerun-report.js';

const PROMPTS = { prompt: 'Prompt', negativePrompt: 'Negative prompt' };
const SETTINGS = {
  seed: 'Seed',
  steps: 'Steps',
  cfgScale: 'CFG',
  denoise: 'Denoise',
  sampler: 'Sampler',
  scheduler: 'Scheduler',
};

interface Props extends RerunSubject {
  onStart: (id: string) => void;
  onClose: () => void;
}

export function RerunForm({ sessionId, iteration, onStart, onClose }: Props) {
  const recipe: Iteration['parameters'] = { ...iteration.parameters, prompt: iteration.prompt };
  const stored = new Map(
    Object.entries(recipe).flatMap(([name, value]) =>
      typeof value === 'object' ? [] : [[name, String(value)]],
    ),
  );
  const [draft, setDraft] = useDraft(
    `rerun ${sessionId} ${iteration.index} ${iteration.timestamp}`,
  );
  const typed = JSON.parse(draft ?? '{}') as Record<string, string>;
  const [other, setOther] = useState({ name: '', value: '' });
  const { submit, isBusy, errorMessage } = useSubmit(() => undefined);

  const changes = Object.entries({
    ...typed,
    ...(other.name.trim() && { [other.name.trim()]: other.value }),
  })
    .filter(([name, text]) => text !== stored.get(name))
    .map(([name, text]) => [name, name in PROMPTS ? [text] : sweptValues(text)] as const);
  const count = changes.reduce((product, [, values]) => product * values.length, 1);

  async function start(): Promise<string> {
    const { prompt, ...parameters } = Object.fromEntries(changes);
    const path = `${iterationPath(sessionId, iteration.index)}/reruns`;
    const rerun = await callApi<RerunDto>(path, { method: 'POST', body: { prompt, parameters } });
    setDraft(undefined);
    onStart(rerun.id);
    notify(reportOf(rerun));
    return 'Queued in ComfyUI.';
  }
  const fieldsOf = (labels: Record<string, string>, Control: 'input' | 'textarea') =>
    Object.entries(labels)
      .filter(([name]) => stored.has(name))
      .map(([name, label]) => (
        <label key={name} class="labelled">
          {label}
          <Control
            class="field"
            dir="auto"
            value={typed[name] ?? stored.get(name)}
            onInput={({ currentTarget }: { currentTarget: { value: string } }) =>
              setDraft(JSON.stringify({ ...typed, [name]: currentTarget.value }))
            }
          />
        </label>
      ));

  return (
    <Form class="rerun" onSubmit={() => submit(start)}>
      {fieldsOf(PROMPTS, 'textarea')}
      <div class="rerun-settings">
        {fieldsOf(SETTINGS, 'input')}
        <label class="labelled rerun-other">
          Another input
          <input
            class="field"
            placeholder="EmptyLatentImage width"
            value={other.name}
            onInput={({ currentTarget: { value: name } }) => setOther((now) => ({ ...now, name }))}
          />
        </label>
        <label class="labelled">
          Its value
          <input
            class="field"
            value={other.value}
            onInput={({ currentTarget: { value } }) => setOther((now) => ({ ...now, value }))}
          />
        </label>
      </div>
      <p class="quiet">Type several numbers, such as 20, 30, 40, to try each.</p>
      {errorMessage}
      <DialogButtons
        action={count > 1 ? `Rerun ${count} times` : 'Rerun'}
        disabled={isBusy}
        onCancel={onClose}
      />
    </Form>
  );
}
