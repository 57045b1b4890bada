// Asks the engine for the shapes of its calls, and writes them as TypeScript.
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";
import { initSync, shapes } from "./generated/whole.js";

initSync({ module: readFileSync("generated/whole_bg.wasm") });
writeFileSync("generated/types.ts", await compile(JSON.parse(shapes()), "Calls", { additionalProperties: false }));
