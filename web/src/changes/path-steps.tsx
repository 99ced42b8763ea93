import type { Differences } from '../api/types.js';

/** The way from A back to the common ancestor, and on to B. */
export function PathSteps({ path }: { path: NonNullable<Differences['path']> }) {
  const { ancestorIndex, undone, applied } = path;
  const isBranch = ancestorIndex !== null && undone.length > 0 && applied.length > 0;
  return (
    <section class="block">
      <h2>Steps {isBranch && <small>by way of #{ancestorIndex}</small>}</h2>
      <ol class="entries">
        {undone.map(({ index, change }) => (
          <li key={index}>
            <del class="mark removed">
              #{index} <bdi>{change}</bdi>
            </del>
          </li>
        ))}
        {applied.map(({ index, change }) => (
          <li key={index}>
            <ins class="mark added">
              #{index} <bdi>{change}</bdi>
            </ins>
          </li>
        ))}
      </ol>
    </section>
  );
}
