import type { Iteration } from '../api/types.js';
import { valueText } from '../controls/wording.js';
import { SettingName } from './setting-name.js';
import { SettingValue } from './setting-value.js';

export function AllSettings({ iteration }: { iteration: Iteration }) {
  const settings = Object.entries(iteration.parameters);
  return (
    <section class="block">
      <h2>Settings {settings.length === 0 && <small>none recorded</small>}</h2>
      <table class="settings">
        <tbody>
          {settings.map(([name, value]) => (
            <tr key={name}>
              <SettingName name={name} />
              <td>
                <SettingValue text={valueText(value)} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
