import { Download, Printer } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { TextFile } from "../engine/types";
import { save } from "../parts/save";

/** A page from the engine, in a frame where no script runs. */
export function Paper({ page }: { page: TextFile }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const fill = () => {
    const paper = frame.current?.contentDocument;
    if (paper) paper.documentElement.innerHTML = page.text;
  };
  return (
    <>
      <div class="row">
        <button type="button" onClick={() => frame.current?.contentWindow?.print()}>
          <Printer /> Print
        </button>
        <button type="button" onClick={() => save(page.name, page.text)}>
          <Download /> {page.name}
        </button>
      </div>
      <iframe
        ref={frame}
        class="card"
        title={page.name}
        src="paper.html"
        sandbox="allow-same-origin allow-modals"
        onLoad={fill}
      />
    </>
  );
}
