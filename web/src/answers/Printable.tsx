import { Download, Printer } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { TextFile } from "../engine/types";
import { Button } from "../parts/controls";
import { download } from "../parts/download";

/** A page from the engine, in a frame where no script runs. */
export function Printable({ page, isStale }: { page: TextFile; isStale: boolean }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const fill = () => {
    const inner = frame.current?.contentDocument;
    if (!inner) return;
    inner.documentElement.innerHTML = page.text;
    for (const part of inner.querySelectorAll(".command-line")) part.remove();
  };
  return (
    <>
      <div class="row">
        <Button icon={Printer} label="Print" disabled={isStale} onClick={() => frame.current?.contentWindow?.print()} />
        <Button icon={Download} label={page.name} disabled={isStale} onClick={() => download(page.name, page.text)} />
      </div>
      <iframe
        ref={frame}
        class="card"
        title={page.name}
        src="printable.html"
        sandbox="allow-same-origin allow-modals"
        onLoad={fill}
      />
    </>
  );
}
