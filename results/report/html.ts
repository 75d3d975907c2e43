// The report's files. index.html is the same for every run, so no text of a user or a model is ever parsed as HTML.

/** Where the build leaves the script and the styles, from the package's root. */
export const ASSETS = "dist/results/report/assets";
export const PAGE = "index.html";
export const SCRIPT = "report.js";
export const STYLES = "report.css";
export const DATA = "data.js";
export const EPISODES = "episodes";

/** Tells a report from any other folder. */
export const MARK = '<meta name="generator" content="tableloop report">';

/** Not every browser counts a file's neighbours as `'self'`. */
const POLICY =
  "default-src 'none'; script-src 'self' file:; style-src 'self' file:; img-src data:; base-uri 'none'; form-action 'none'";

export const HTML = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${MARK}
<title>tableloop report</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${STYLES}">
<script defer src="${DATA}"></script>
<script defer src="${SCRIPT}"></script>
</head>
<body>
<p id="unready">If this message stays, the report is incomplete or scripts are off. Unpack its whole folder, or write it again with <code>tableloop report</code>.</p>
</body>
</html>
`;

export type Role = "run" | "baseline";

/** From the report's folder. The script there sets `tableloopRecords[path]` to the gzipped `PackedReplay`, in base64. */
export const episodeScript = (role: Role, name: string): string => `${EPISODES}/${role}/${name}.js`;

/** Likewise, for a mesh, a texture or a look that records share. */
export const assetScript = (hash: string): string => `${EPISODES}/assets/${hash}.js`;
