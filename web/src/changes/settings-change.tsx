import { useState } from 'preact/hooks';
import type { ComparedIteration, Differences } from '../api/types.js';
import { SideTag } from '../controls/side-tag.js';
import { sizeText, valueText } from '../controls/wording.js';
import { SettingName } from './setting-name.js';
import { SettingValue } from './setting-value.js';

export interface ChangeProps {
  a: ComparedIteration;
  b: ComparedIteration;
  differences: Differences;
}

/** Values longer than this get a line each, since a third of the panel cannot hold them. */
const SHORT = 11;
/** Two generators share few settings, and the whole list would bury what stands below it. */
const FIRST_ROWS = 8;

function rowsOf({
  a,
  b,
  differences,
}: ChangeProps): { name: string; from?: string; to?: string }[] {
  const { parametersDetail, parametersAdded, parametersRemoved, negativePromptDiff } = differences;
  const settings = Object.entries(parametersDetail)
    .filter(([name]) => !negativePromptDiff || name !== 'negativePrompt')
    .map(([name, { from, to }]) => ({
      name,
      from: parametersAdded?.includes(name) ? undefined : valueText(from),
      to: parametersRemoved?.includes(name) ? undefined : valueText(to),
    }));
  const size = { name: 'size', from: sizeText(a.dimensions), to: sizeText(b.dimensions) };
  return differences.dimensionsChanged ? [size, ...settings] : settings;
}

export function SettingsChange(props: ChangeProps) {
  const [showsAll, setShowsAll] = useState(false);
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
  return (
    <section class="block">
      <h2>Changed settings</h2>
      <table class="settings changed">
        <thead>
          <tr>
            <th scope="col">
              <span class="unseen">Setting</span>
            </th>
            <th scope="col">
              <SideTag side="a" />
            </th>
            <th scope="col">
              <SideTag side="b" />
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, showsAll ? undefined : FIRST_ROWS).map(({ name, from, to }, at) => (
            <tr key={at} data-long={[from, to].some((text = '') => text.length > SHORT)}>
              <SettingName name={name} />
              <td>
                <SettingValue text={from} />
              </td>
              <td>
                <SettingValue text={to} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > FIRST_ROWS && (
        <button type="button" class="show-all" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `Show all ${rows.length}`}
        </button>
      )}
    </section>
  );
}
