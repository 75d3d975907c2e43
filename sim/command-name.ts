/** The Python that started this process, if the package that pip installs did. Its user may have no Node or npm. */
export const STARTED_BY_PYTHON = process.env.TABLELOOP_STARTED_BY;

/** How the user calls the command, for messages that suggest one. */
export const COMMAND = STARTED_BY_PYTHON ? "tableloop" : "npx tableloop";
