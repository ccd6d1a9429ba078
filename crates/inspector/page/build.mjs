// Bundles the page into `dist`.
import { copyFile } from "node:fs/promises";
import { build } from "esbuild";

await build({
  entryPoints: { app: "src/main.tsx" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  jsx: "automatic",
  jsxImportSource: "preact",
  banner: {
    js: "/*! Includes three.js and Preact, each under the MIT licence and copyright its authors. */",
  },
  logLevel: "error",
});
await copyFile("src/index.html", "dist/index.html");
