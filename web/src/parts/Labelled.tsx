import type { Signal } from "@preact/signals";

interface Props<T> {
  label: string;
  value: Signal<T>;
  isLong?: boolean;
}

/** A choice among `[value, name]` pairs. */
export function Choice({ label, value, among, isLong }: Props<string> & { among: (readonly [string, string])[] }) {
  return (
    <label class={isLong ? "labelled long" : "labelled"}>
      <span>{label}</span>
      <select
        value={value.value}
        onChange={(event) => {
          value.value = event.currentTarget.value;
        }}
      >
        {among.map(([key, name]) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Entry({ label, value, isLong, example }: Props<string> & { example?: string }) {
  return (
    <label class={isLong ? "labelled long" : "labelled"}>
      <span>{label}</span>
      <input
        {...(isLong ? { placeholder: example } : { type: "number", step: "any", required: true })}
        value={value.value}
        onInput={(event) => {
          value.value = event.currentTarget.value;
        }}
      />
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
