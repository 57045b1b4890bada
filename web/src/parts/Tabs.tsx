interface Props<T> {
  label: string;
  tabs: readonly T[];
  chosen: T | undefined;
  name?: (tab: T) => string;
  onChoose: (tab: T) => void;
}

export function Tabs<T>({ label, tabs, chosen, name = String, onChoose }: Props<T>) {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <button type="button" key={name(tab)} aria-current={tab === chosen} onClick={() => onChoose(tab)}>
          {name(tab)}
        </button>
      ))}
    </nav>
  );
}
