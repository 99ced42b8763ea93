import { nodeLabel } from '../../../src/comparison/diff/format-values.js';
import { isJsonObject } from '../../../src/platform/text/json.js';
import type { Differences, JsonValue } from '../api/types.js';
import { valueText } from '../controls/wording.js';
import { EditList } from './prompt-change.js';
import { SettingValue } from './setting-value.js';
import { useFirstFew } from './use-first-few.js';

type Change = NonNullable<Differences['workflowChanges']>[number];

function Node(props: { label: string; values: JsonValue; isAdded: boolean }) {
  const { label, values, isAdded } = props;
  const Tag = isAdded ? 'ins' : 'del';
  const settings = Object.entries(isJsonObject(values) ? values : {});
  const text = settings.map(([name, value]) => `${name} ${valueText(value)}`).join(', ');
  return (
    <>
      <Tag class={isAdded ? 'mark added' : 'mark removed'}>
        <bdi>{label}</bdi>
      </Tag>
      {text && (
        <div class="quiet">
          <SettingValue text={text} />
        </div>
      )}
    </>
  );
}

function Input({ change }: { change: Change }) {
  const { kind, input, from, to, textDiff } = change;
  const absent = kind === 'rewired' ? 'nothing' : 'not set';
  const [old, current] = [from, to].map((side) => (side === null ? absent : valueText(side)));
  const what = kind === 'rewired' ? `${input ?? 'moved, and'} is fed by` : (input ?? 'type');
  return (
    <>
      <div>
        <bdi>{nodeLabel(change)}</bdi> <span class="quiet">{what}</span>
      </div>
      <div>
        {textDiff ? (
          <EditList diff={textDiff} />
        ) : (
          <SettingValue text={old === current ? 'changed' : `${old} → ${current}`} />
        )}
      </div>
    </>
  );
}

function Entry({ change }: { change: Change }) {
  const { kind, from, to, nodesAdded = [], nodesRemoved = [] } = change;
  const along = [...nodesRemoved, ...nodesAdded];
  return (
    <li>
      {kind === 'added' || kind === 'removed' ? (
        <Node label={nodeLabel(change)} values={to ?? from} isAdded={kind === 'added'} />
      ) : (
        <Input change={change} />
      )}
      {along.length > 0 && (
        <ul>
          {along.map((node, at) => (
            <li key={at}>
              <Node
                label={nodeLabel(node)}
                values={node.values}
                isAdded={at >= nodesRemoved.length}
              />
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}

export function WorkflowChanges({ changes }: { changes: Change[] }) {
  const { shown, showAllButton } = useFirstFew(changes);
  return (
    <section class="block">
      <h2>Workflow {changes.length === 0 && <small>unchanged</small>}</h2>
      {changes.length > 0 && (
        <ul class="entries">
          {shown.map((change, at) => (
            <Entry key={at} change={change} />
          ))}
        </ul>
      )}
      {showAllButton}
    </section>
  );
}
