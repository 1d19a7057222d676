// Writes the OpenAPI document, the API's types and the embedded bundle, each from the one before.
// With --check it writes nothing, and fails if any of them is out of date.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { build } from "esbuild";
import openapiTS, { astToString } from "openapi-typescript";

function emit(path: string, text: string) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${relative("..", path)} does not match its source; run make generate`);
    process.exitCode = 1;
  }
}

const document = execFileSync("go", ["run", "./tools/openapi"], { cwd: "..", encoding: "utf8" });
emit("../docs/openapi.json", document);

const notice = "// Generated from docs/openapi.json by make generate. Do not edit.\n";
emit("src/api/schema.ts", notice + astToString(await openapiTS(document, { enumValues: true })));

const { outputFiles } = await build({
  entryPoints: [
    { in: "src/main.tsx", out: "board" },
    { in: "src/styles/index.css", out: "board" },
  ],
  outdir: "../internal/transport/board/bundle",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome123", "firefox124", "safari17.5"],
  write: false,
});
for (const file of outputFiles) emit(file.path, file.text);
