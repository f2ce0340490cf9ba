// node compiling.mjs PYODIDE_FOLDER SOURCE TARGET KEEP: runs compiling.py in Pyodide.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

// Node's own report would quote a megabyte of Pyodide's source.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [folder, source, target, keep] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.runPython(readFileSync(new URL("compiling.py", import.meta.url), "utf8"));
pyodide.FS.writeFile("source.zip", readFileSync(source));
pyodide.globals.get("compile_archive")("source.zip", "target.zip", keep);
writeFileSync(target, pyodide.FS.readFile("target.zip"));
