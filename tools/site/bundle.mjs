// Joins each script to all that it imports: node bundle.mjs FOLDER SCRIPT... Rollup is in FOLDER.

import { pathToFileURL } from "node:url";

const [folder, ...scripts] = process.argv.slice(2);
const { rollup } = await import(pathToFileURL(`${folder}/package/dist/es/rollup.js`));
for (const script of scripts) {
  const bundle = await rollup({ input: `${folder}/${script}`, treeshake: false });
  await bundle.write({ file: `${folder}/bundled/${script}` });
}
