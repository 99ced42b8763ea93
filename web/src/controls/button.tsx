import type { LucideIcon } from 'lucide-preact';

interface Props {
  label: string;
  icon?: LucideIcon;
  /** `apart` stands at the other end of a row of buttons. */
  kind?: 'primary' | 'danger' | 'apart';
  title?: string;
  disabled?: boolean;
  autofocus?: boolean;
  onClick?: () => void;
}

export function Button({ label, icon: Icon, kind, ...button }: Props) {
  return (
    <button type="button" class={kind ? `button ${kind}` : 'button'} {...button}>
      {Icon && <Icon aria-hidden />}
      {label}
    </button>
  );
}
