import js from "@eslint/js";
import globals from "globals";

// The scripts of the first release predate this check.
const EARLIER = "api,board,clues,damage,design-verdicts,design,desk,dialog,dom,drawing,files,grid,history,main,painter,solve-verdicts,solve";

export default [
  { ignores: [`nonosolve/web/static/{${EARLIER}}.js`] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
];
