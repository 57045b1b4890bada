import type { Draft } from "../engine/types";

const MARK = "#s=";
const LONGEST = 100_000;
const LARGEST_UNPACKED = 2 << 20;
const DAMAGED = "This link is damaged: it may have been cut short. Ask for it again, or for the scenario as a file.";

/** What follows the `#` is never sent to the host. */
export async function linkTo(draft: Draft): Promise<string> {
  const packed = new Blob([JSON.stringify(draft.files)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (code.length > LONGEST)
    throw new Error("This scenario is too large for a link. Save it as a file, and send that.");
  return new URL(MARK + code, location.href).href;
}

export const isLink = (hash: string) => hash.startsWith(MARK);

export async function readLink(hash: string): Promise<Draft> {
  const code = hash.slice(MARK.length);
  if (code.length > LONGEST) throw new Error("This link is too large: the limit is 100,000 characters.");
  const files = await unpack(code).catch((cause) => {
    throw cause instanceof RangeError ? cause : new Error(DAMAGED);
  });
  const isFile = (file: { name?: unknown; text?: unknown } | null) =>
    typeof file?.name === "string" && typeof file.text === "string";
  if (!Array.isArray(files) || files.length === 0 || !files.every(isFile)) throw new Error(DAMAGED);
  return { files: files.map(({ name, text }) => ({ name, text })) };
}

async function unpack(code: string): Promise<unknown> {
  const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let size = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > LARGEST_UNPACKED) throw new RangeError("This link is too large: it unpacks to more than 2 MB.");
    parts.push(part.value);
  }
  return JSON.parse(await new Blob(parts).text());
}
