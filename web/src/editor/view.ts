import { autocompletion, type CompletionContext, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { effect } from "@preact/signals";
import { pool } from "../engine/pool";
import { change, draft, problem } from "../state/scenario";
import { showFault } from "../state/view";

const fromOutside = Annotation.define<true>();

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
  { tag: tags.string, color: "var(--code-text)" },
  { tag: tags.number, color: "var(--code-number)" },
  { tag: tags.atom, color: "var(--accent)", fontWeight: "600" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { caretColor: "var(--ink)", padding: "10px 0" },
  ".cm-gutters": { background: "var(--card)", color: "var(--faint)", border: "none" },
  ".cm-gutter-lint": { width: "1em" },
  ".cm-activeLine": { background: "transparent" },
  "&.cm-focused .cm-activeLine": { background: "var(--wash)" },
  ".cm-tooltip, .cm-panels": { background: "var(--card)", color: "var(--ink)", border: "1px solid var(--edge)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
  ".cm-textfield, .cm-button": { background: "var(--card)", color: "var(--ink)" },
});

/** Shows one of the scenario's files, until the function that it gives back is called. */
export function mount(host: HTMLElement, name: string) {
  const textNow = () => draft.value?.files.find((file) => file.name === name)?.text ?? "";
  const written = (text: string) => ({
    files: draft.peek()?.files.map((file) => (file.name === name ? { name, text } : file)) ?? [],
  });
  const complete = async ({ state, pos, explicit }: CompletionContext) => {
    const asked = { draft: written(state.doc.toString()), file: name, at: pos };
    const { from, words } = await pool.editing.call("complete", asked);
    return from < pos || explicit ? { from, options: words.map((label) => ({ label })), validFor: /^[\w.-]*$/ } : null;
  };
  // In a shadow root its styles need no <style> element, which the content security policy forbids.
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  const view = new EditorView({
    root,
    parent: root,
    doc: textNow(),
    extensions: [
      [lintGutter(), lineNumbers(), highlightActiveLine(), bracketMatching(), closeBrackets(), theme],
      [StreamLanguage.define(toml), syntaxHighlighting(colours), EditorView.lineWrapping],
      autocompletion({ override: [complete], icons: false }),
      keymap.of([...defaultKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": `The text of ${name}`, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const isTyped = docChanged && !transactions.some((it) => it.annotation(fromOutside));
        if (isTyped) queueMicrotask(() => change({ draft: written(state.doc.toString()) }, `typing in ${name}`));
      }),
    ],
  });
  const span = (fault: typeof problem.value) => {
    const within = (at: number) => Math.min(at, view.state.doc.length);
    return fault?.place?.file === name ? { from: within(fault.place.from), to: within(fault.place.to) } : undefined;
  };
  const stops = [
    effect(() => follow(view, textNow())),
    effect(() => {
      const [at, fault] = [span(problem.value), problem.value];
      const message = [fault?.message, fault?.help].filter(Boolean).join("\n");
      view.dispatch(setDiagnostics(view.state, at ? [{ ...at, severity: "error", message }] : []));
    }),
    effect(() => {
      const at = showFault.value > 0 && span(problem.peek());
      if (!at) return;
      requestAnimationFrame(() => {
        view.dispatch({ selection: { anchor: at.from, head: at.to }, scrollIntoView: true });
        view.focus();
        showFault.value = 0;
      });
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    view.destroy();
  };
}

/** Replaces only what differs, and brings it into view, so that a slider can be seen moving its number. */
function follow(view: EditorView, wanted: string) {
  const [now, text] = [view.state.doc.toString(), view.state.toText(wanted).toString()];
  if (now === text) return;
  let [from, kept] = [0, 0];
  const shortest = Math.min(now.length, text.length);
  while (from < shortest && now[from] === text[from]) from++;
  while (from + kept < shortest && now.at(-1 - kept) === text.at(-1 - kept)) kept++;
  view.dispatch({
    changes: { from, to: now.length - kept, insert: text.slice(from, text.length - kept) },
    selection: { anchor: text.length - kept },
    scrollIntoView: true,
    annotations: fromOutside.of(true),
  });
}
