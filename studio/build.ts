// Bundles the pages into the folder that the first argument names.
import { build } from "esbuild";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Usage: npm run build -- FOLDER");

/** The folders of the packages that these files are of. */
function packagesOf(files: string[]): string[] {
    const folders = files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
    return [...new Set(folders)].sort();
}

/** Most licences ask that their text go with each copy. */
async function noticeOf(folder: string): Promise<string> {
    const about = await readFile(join(folder, "package.json"), "utf8");
    const { name, version } = JSON.parse(about) as { name: string; version: string };
    const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
    if (!files.length) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
    const texts = await Promise.all(files.map((file) => readFile(join(folder, file), "utf8")));
    return `${name} ${version}\n\n${texts.join("\n").trim()}\n`;
}

const banner = "/* The licences of the packages in this file are in licences.txt, beside it. */";
const { metafile } = await build({
    entryPoints: ["src/index.html", "src/main.tsx"],
    loader: { ".html": "copy", ".svg": "dataurl" },
    outdir: folder,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    define: { "process.env.NODE_ENV": '"production"' },
    banner: { js: banner, css: banner },
    metafile: true,
    logLevel: "warning",
});

const bundled = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
const notices = await Promise.all(packagesOf(bundled).map(noticeOf));
const heading = "The pages of the Ploy studio include these packages.\n";
await writeFile(join(folder, "licences.txt"), [heading, ...notices].join(`\n${"-".repeat(80)}\n\n`));
