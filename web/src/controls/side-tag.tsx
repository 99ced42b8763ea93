export type Side = 'a' | 'b';

export function SideTag({ side }: { side: Side }) {
  return <span class={`side-tag side-${side}`}>{side.toUpperCase()}</span>;
}
