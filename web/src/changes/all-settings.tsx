import type { Iteration } from '../api/types.js';
import { SettingName } from './setting-name.js';
import { settingRows } from './setting-rows.js';
import { SettingValue } from './setting-value.js';

export function AllSettings({ iteration }: { iteration: Iteration }) {
  const settings = settingRows(iteration.parameters);
  return (
    <section class="block">
      <h2>Settings {settings.length === 0 && <small>none recorded</small>}</h2>
      <table class="settings">
        <tbody>
          {settings.map(([name, text], at) => (
            <tr key={at}>
              <SettingName name={name} />
              <td>
                <SettingValue text={text} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
