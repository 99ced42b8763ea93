import type { ComparedIteration, Differences } from '../api/types.js';
import { sizeText, valueText } from '../controls/wording.js';
import { type ChangeRow, ChangeTable } from './change-table.js';

export interface ChangeProps {
  a: ComparedIteration;
  b: ComparedIteration;
  differences: Differences;
}

function rowsOf({ a, b, differences }: ChangeProps): ChangeRow[] {
  const { parametersDetail, parametersAdded, parametersRemoved, negativePromptDiff } = differences;
  const settings = Object.entries(parametersDetail)
    .filter(([name]) => !negativePromptDiff || name !== 'negativePrompt')
    .filter(([name]) => !differences.loraChanges?.length || name !== 'loras')
    .map(([name, { from, to }]) => ({
      name,
      from: parametersAdded?.includes(name) ? undefined : valueText(from),
      to: parametersRemoved?.includes(name) ? undefined : valueText(to),
    }));
  const size = { name: 'size', from: sizeText(a.dimensions), to: sizeText(b.dimensions) };
  return differences.dimensionsChanged ? [size, ...settings] : settings;
}

export function SettingsChange(props: ChangeProps) {
  const rows = rowsOf(props);
  if (rows.length === 0) {
    return (
      <section class="block">
        <h2>
          Settings <small>unchanged</small>
        </h2>
      </section>
    );
  }
  return <ChangeTable title="Changed settings" subject="Setting" rows={rows} />;
}
