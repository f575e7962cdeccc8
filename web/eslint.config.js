import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const MARKUP = /^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/;

export default [
  { ignores: ["engine/extensions.ts", "engine/types.ts", "dist", "engine/target"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: `:matches(Identifier, JSXIdentifier)[name=${MARKUP}]`,
          message: "A map's text must never be parsed as markup.",
        },
      ],
    },
  },
  {
    ignores: ["tests/**"],
    rules: {
      curly: ["error", "multi-line"],
      "no-nested-ternary": "error",
      "no-sequences": "error",
    },
  },
  { files: ["engine/*.js"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["*.js", "build/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["tests/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
