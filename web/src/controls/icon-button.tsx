import type { LucideIcon } from 'lucide-preact';

interface Props {
  icon: LucideIcon;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon: Icon, label, ...button }: Props) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...button}>
      <Icon aria-hidden />
    </button>
  );
}
