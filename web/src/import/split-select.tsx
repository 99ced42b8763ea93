import { SPLITS, type Split } from '../../../src/library/importing/plan/splits.js';

interface Props {
  label: string;
  /** The name of the choice that is no split. */
  otherwise: string;
  value?: Split;
  onChange: (split?: Split) => void;
}

const EACH: Record<Split, string> = {
  auto: 'piece of work',
  folder: 'subfolder',
  prefix: 'start of a file name',
  day: 'day',
};

export function SplitSelect({ label, otherwise, value, onChange }: Props) {
  return (
    <label class="labelled">
      {label}
      <select
        class="field"
        value={value ?? ''}
        onChange={(event) => onChange(SPLITS.find((split) => split === event.currentTarget.value))}
      >
        <option value="">{otherwise}</option>
        {SPLITS.map((split) => (
          <option key={split} value={split}>
            A session for each {EACH[split]}
          </option>
        ))}
      </select>
    </label>
  );
}
