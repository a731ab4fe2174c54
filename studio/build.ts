// Bundles the pages into the folder that the first argument names.
import { build } from "esbuild";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Usage: npm run build -- FOLDER");

await build({
    entryPoints: ["src/index.html", "src/main.tsx"],
    loader: { ".html": "copy", ".svg": "dataurl" },
    outdir: folder,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    define: { "process.env.NODE_ENV": '"production"' },
    logLevel: "warning",
});
