import { SideTag } from '../controls/side-tag.js';
import { SettingName } from './setting-name.js';
import { SettingValue } from './setting-value.js';
import { useFirstFew } from './use-first-few.js';

/** A side is undefined where it lacks the thing. */
export interface ChangeRow {
  name: string;
  from?: string;
  to?: string;
}

/** Values longer than this get a line each, since a third of the panel cannot hold them. */
const MAX_INLINE_LENGTH = 11;

export function ChangeTable(props: { title: string; subject: string; rows: ChangeRow[] }) {
  const { title, subject, rows } = props;
  const { shown, showAllButton } = useFirstFew(rows);
  return (
    <section class="block">
      <h2>{title}</h2>
      <table class="settings changed">
        <thead>
          <tr>
            <th scope="col">
              <span class="unseen">{subject}</span>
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
          {shown.map(({ name, from, to }, at) => (
            <tr
              key={at}
              data-long={[from, to].some((text = '') => text.length > MAX_INLINE_LENGTH)}
            >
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
      {showAllButton}
    </section>
  );
}
