// Which part of the page is showing.
import { type Signal, signal } from "@preact/signals";
import { load, store } from "./storage";

/** It survives a reload. */
function remembered<T>(key: string, first: T): Signal<T> {
  const value = signal(load<T>(key) ?? first);
  value.subscribe((now) => now !== (load<T>(key) ?? first) && store(key, now));
  return value;
}

/** A handler that gives a signal a value. */
export function setting<T>(target: Signal<T>, value: NoInfer<T>) {
  return () => {
    target.value = value;
  };
}

/** The props of a button that leads to a screen or a pane. */
export function leadingTo<T>(target: Signal<T>, value: NoInfer<T>) {
  return { "aria-current": target.value === value, onClick: setting(target, value) };
}

export const screen = remembered<"workbench" | "table">("room", "workbench");
export const isWelcome = remembered("welcome", true);
/** On a narrow screen, one pane shows at a time. On a wider one, the answer is beside the forms or the text. */
export const pane = signal<"answer" | "form" | "text">("answer");
/** Counts requests to show the fault in the text. */
export const showFault = signal(0);

type TableDialog = "menu" | "correct" | "log" | "seats" | "again";
export type DialogName = "start" | "scenarios" | "import" | "share" | "guide" | TableDialog;
export const dialog = signal<DialogName | null>(null);
export const show = (name: DialogName) => setting(dialog, name);
export const closeDialog = setting(dialog, null);
