export function download(name: string, contents: string | number[]) {
  const address = URL.createObjectURL(new Blob([typeof contents === "string" ? contents : new Uint8Array(contents)]));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
