import { checked, type Version } from "./saved";

const MARK = "#s=";
const LONGEST = 100_000;
const LARGEST_UNPACKED = 2 << 20;
const DAMAGED = "This link is damaged: it may have been cut short. Ask for it again, or for the scenario as a file.";

/** What follows the `#` is never sent to the host. */
export async function linkTo({ draft: { files }, options }: Version): Promise<string> {
  // Without options it is the bare list of files, which every release of the page can open.
  const held = Object.values(options ?? {}).some((option) => option !== null) ? { files, options } : files;
  const packed = new Blob([JSON.stringify(held)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (code.length > LONGEST)
    throw new Error("This scenario is too large for a link. Save it as a file, and send that.");
  return new URL(MARK + code, location.href).href;
}

export const isLink = (hash: string) => hash.startsWith(MARK);

export async function readLink(hash: string): Promise<Version> {
  const code = hash.slice(MARK.length);
  if (code.length > LONGEST) throw new Error("This link is too large: the limit is 100,000 characters.");
  const held = await unpack(code).catch((cause) => {
    throw cause instanceof RangeError ? cause : new Error(DAMAGED);
  });
  const { files, options } = Array.isArray(held) ? { files: held, options: {} } : Object(held);
  const version = checked(files, options);
  if (!version) throw new Error(DAMAGED);
  return version;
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
