import { type LucideIcon, Plus } from "lucide-preact";
import type { ComponentChildren, ComponentProps } from "preact";

type ButtonProps = ComponentProps<"button"> & { icon?: LucideIcon; label?: ComponentChildren };

/** An icon with no label needs a `title`. */
export function Button({ icon: Icon, label, children, ...rest }: ButtonProps) {
  return (
    <button type="button" class={Icon && !label ? "icon" : undefined} {...rest}>
      {Icon && <Icon />}
      {label ?? children}
    </button>
  );
}

export const AddButton = (props: ButtonProps) => <Button icon={Plus} class="quiet add" {...props} />;

/** For a button that removes something: the second half of a double click would land on whatever took its place. */
export const once = (act: () => unknown) => (event: MouseEvent) => event.detail > 1 || act();

export type Option = readonly [value: string, name: string];

type ChoiceProps = { value: string | undefined; onChoose: (value: string) => void };
type SelectProps = ChoiceProps & ComponentProps<"select"> & { options: readonly Option[] };

export function Select({ options, onChoose, ...rest }: SelectProps) {
  return (
    <select onChange={(event) => onChoose(event.currentTarget.value)} {...rest}>
      {options.map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function Tabs({ label, names, value, onChoose }: ChoiceProps & { label: string; names: string[] }) {
  return (
    <nav class="tabs" aria-label={label}>
      {names.map((name) => (
        <Button key={name} label={name} aria-current={name === value} onClick={() => onChoose(name)} />
      ))}
    </nav>
  );
}

type EntryProps = ComponentProps<"input"> & { label: string; isShort?: boolean; onText?: (text: string) => void };

/** An input under its label. */
export function Entry({ label, isShort, onText, ...rest }: EntryProps) {
  return (
    <label class={isShort ? "labelled" : "labelled long"}>
      <span>{label}</span>
      <input onInput={(event) => onText?.(event.currentTarget.value)} {...rest} />
    </label>
  );
}

export function Tick({ label, isOn, onChange }: { label: string; isOn: boolean; onChange: (isOn: boolean) => void }) {
  return (
    <label class="ticked">
      <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
