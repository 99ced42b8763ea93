import type { ComponentChildren } from 'preact';
import { captionOf } from '../../../src/comparison/many/captions.js';
import type { JsonValue } from '../api/types.js';
import type { Sweep } from './sweep.js';

const MAX_LABEL_LENGTH = 200;

function Label({ name, value }: { name: string; value: JsonValue }) {
  const item = { sessionId: '', index: 0, values: { [name]: value } };
  const [line] = captionOf(item, { varying: [name], items: [] }, MAX_LABEL_LENGTH).lines;
  return (
    <span title={line?.text}>
      <bdi class="quiet">{line?.name}</bdi> <bdi>{line?.text}</bdi>
    </span>
  );
}

interface Props {
  sweep: Sweep;
  tileAt: (position: number) => ComponentChildren;
}

export function SweepTable({ sweep: { columns, rows, cells }, tileAt }: Props) {
  return (
    <table class="sweep">
      <thead>
        <tr>
          <td />
          {columns.values.map((value, at) => (
            <th key={at} scope="col">
              <Label name={columns.name} value={value} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.values.map((value, row) => (
          <tr key={row}>
            <th scope="row">
              <Label name={rows.name} value={value} />
            </th>
            {cells[row]?.map((position, column) => (
              <td key={column}>
                {position === undefined ? <span class="quiet">None chosen</span> : tileAt(position)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
