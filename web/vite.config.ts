import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { defineConfig, type Plugin } from "vite";

/** Writes the service worker, with the list of every file that was built. */
const offline: Plugin = {
  name: "offline",
  writeBundle({ dir = "dist" }) {
    const entries = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const paths = entries.map((entry) => join(entry.parentPath, entry.name)).sort();
    const version = paths.reduce((hash, path) => hash.update(readFileSync(path)), createHash("sha256")).digest("hex");
    const files = JSON.stringify(["./", ...paths.map((path) => relative(dir, path))]);
    const worker = `const VERSION = "${version}";\nconst FILES = ${files};\n${readFileSync("offline.js", "utf8")}`;
    writeFileSync(join(dir, "offline.js"), worker);
  },
};

export default defineConfig({
  base: "./",
  plugins: [offline],
  build: { assetsInlineLimit: 0, reportCompressedSize: false },
});
