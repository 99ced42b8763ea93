import type { ComponentChildren } from 'preact';
import { captionOf } from '../../../src/comparison/many/captions.js';
import type { Sweep } from '../../../src/comparison/many/sweep.js';
import type { JsonValue } from '../api/types.js';

const MAX_LABEL_LENGTH = 200;

function Label({ axis: { name, values }, value }: { axis: Sweep['rows']; value: JsonValue }) {
  const itemOf = (own: JsonValue) => ({ sessionId: '', index: 0, values: { [name]: own } });
  const table = { varying: [name], items: values.map(itemOf) };
  const [line] = captionOf(itemOf(value), table, MAX_LABEL_LENGTH).lines;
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
              <Label axis={columns} value={value} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.values.map((value, row) => (
          <tr key={row}>
            <th scope="row">
              <Label axis={rows} value={value} />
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
