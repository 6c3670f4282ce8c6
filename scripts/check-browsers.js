/**
 * Checks what the browser client uses against MDN's compatibility data: `node scripts/check-browsers.js [FILE…]`.
 * TypeScript says which interface each name belongs to, so `list.at` and `point.at` are told apart.
 */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { relative } from "node:path";
import process from "node:process";
import * as css from "css-tree";
import ts from "typescript";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** OBS 30 shows the stream overlay in Chromium 103. Firefox is its oldest release that still gets updates. */
const OLDEST = { safari: 16, safari_ios: 16, chrome: 103, firefox: 140 };

/** Used although some lack them, and why that is fine. */
const OPTIONAL = {
  "asked for with ?.": /^api\.(Navigator\.(userActivation|vibrate)|UserActivation)/,
  "asked for first": /^api\.(Navigator\.wakeLock|WakeLock|Document\.fullscreen|Element\.requestFullscreen)/,
  "for a mouse": /^css\.properties\.(cursor|resize)\b/,
  "looks only": /^css\.properties\.(scrollbar-|accent-color|break-after)|^css\.at-rules\.page/,
  "refines a layout that works without it": /^css\.selectors\.has$/,
  "meant for one browser": /^css\.\w+\.-webkit-/,
};

/** Interfaces that TypeScript has and MDN files under those that include them. */
const HOMES = ["Element", "HTMLElement", "Document", "Window", "Navigator", "Response"];

const at = (path) => path.split(".").reduce((node, key) => node?.[key], mdn)?.__compat;

function lacking(path) {
  const support = at(path)?.support;
  const has = (browser, oldest) =>
    [support[browser]].flat().some((entry) => {
      const [from, to] = [entry.version_added, entry.version_removed].map((version) =>
        parseFloat(String(version).replace("≤", "")),
      );
      return !entry.flags && !entry.prefix && !entry.alternative_name && from <= oldest && !(to <= oldest);
    });
  if (!support || Object.values(OPTIONAL).some((pattern) => pattern.test(path))) return [];
  return Object.entries(OLDEST).flatMap(([browser, oldest]) => (has(browser, oldest) ? [] : browser));
}

/** Where MDN may list a member of one of TypeScript's own interfaces. */
function memberPaths(symbol) {
  return (symbol?.declarations ?? []).flatMap((declaration) => {
    if (!/typescript\/lib\/lib\./.test(declaration.getSourceFile().fileName)) return [];
    const { name } = symbol;
    const owner = declaration.parent.name?.text ?? declaration.parent.parent?.name?.text;
    if (!owner || ts.isVariableDeclaration(declaration))
      return [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];
    const kind = owner.replace(/^Readonly|Constructor$/, "");
    const member = /^on[a-z]+$/.test(name) ? `${name.slice(2)}_event` : name;
    const kinds = mdn.api[kind] || mdn.javascript.builtins[kind] ? [kind] : [...HOMES, `Intl.${kind}`];
    const paths = kinds.flatMap((one) => [`api.${one}.${member}`, `javascript.builtins.${one}.${member}`]);
    return [...paths, `api.${kind}.${member}_static`].find(at) ?? [];
  });
}

function* scriptUses(files) {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const program = ts.createProgram(files, ts.parseJsonConfigFileContent(config, ts.sys, ".").options);
  const checker = program.getTypeChecker();
  function* under(node) {
    if (ts.isIdentifier(node))
      yield* memberPaths(checker.getSymbolAtLocation(node)).map((one) => [node, one]);
    // A method of something untyped is taken for the built-in one of that name.
    if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)) {
      const { name } = node.expression;
      if (!checker.getSymbolAtLocation(name))
        for (const kind of ["Array", "String"]) yield [name, `javascript.builtins.${kind}.${name.text}`];
    }
    if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text))
      yield [node, "javascript.regular_expressions.lookbehind_assertion"];
    if (ts.isClassStaticBlockDeclaration(node))
      yield [node, "javascript.classes.static.initialization_blocks"];
    // What is not typed, such as the props of an element: styles, and selectors in strings.
    if (ts.isPropertyAssignment(node) && node.parent.parent.name?.text === "style")
      yield [node, `css.properties.${node.name.text}`];
    if (ts.isPropertyAssignment(node) && node.name.text === "popover")
      yield [node, "api.HTMLElement.popover"];
    if (ts.isStringLiteralLike(node))
      for (const [, name] of node.text.matchAll(/:(has|modal|popover-open)\b/g))
        yield [node, `css.selectors.${name}`];
    for (const child of node.getChildren()) if (!ts.isJSDoc(child)) yield* under(child);
  }
  for (const source of files.map((file) => program.getSourceFile(file)))
    for (const [node, path] of under(source))
      yield [source.fileName, source.getLineAndCharacterOfPosition(node.getStart()).line + 1, path];
}

const UNITS = { dv: "viewport_percentage_units_dynamic", sv: "viewport_percentage_units_small" };
Object.assign(UNITS, { lv: "viewport_percentage_units_large", cq: "container_query_length_units" });

function stylePaths(node, { rule, block, atrule, ...around }) {
  const declaration = node.type === "Declaration" ? node : around.declaration;
  const siblings = block?.children.toArray() ?? [];
  const before = (one, property) =>
    siblings.slice(0, siblings.indexOf(one)).some((other) => other.property === property);
  if (atrule?.name === "supports") return [];
  // A browser skips what it does not know, so a declaration may follow its own fallback, unless it has a var().
  if (declaration && before(declaration, `-webkit-${declaration.property}`)) return [];
  if (declaration && before(declaration, declaration.property) && !/--/.test(css.generate(declaration)))
    return [];
  switch (node.type) {
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return declaration ? [`css.properties.${declaration.property}.${node.name}`] : [];
    case "Function":
      return ["", "color.", "gradient.", "image."].map((group) => `css.types.${group}${node.name}`);
    case "Dimension":
      return [`css.types.length.${UNITS[node.unit.slice(0, 2)] ?? node.unit}`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Atrule":
      return [`css.at-rules.${node.name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Rule":
      return rule && rule !== node ? ["css.selectors.nesting"] : [];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    default:
      return [];
  }
}

function styleUses(file) {
  const uses = [];
  const tree = css.parse(readFileSync(file, "utf8"), { positions: true, parseCustomProperty: true });
  css.walk(tree, function (node) {
    for (const path of stylePaths(node, this)) uses.push([file, node.loc.start.line, path]);
  });
  return uses;
}

const given = process.argv.slice(2);
const files = given.length
  ? given
  : ["client/tablehost_web", "examples"].flatMap((folder) => ts.sys.readDirectory(folder, [".js", ".css"]));
const ending = (suffix) => files.filter((file) => file.endsWith(suffix));
for (const [file, line, path] of [...scriptUses(ending(".js")), ...ending(".css").flatMap(styleUses)]) {
  const browsers = lacking(path).map((browser) => `${browser} ${OLDEST[browser]}`);
  if (!browsers.length) continue;
  console.log(`${relative(".", file)}:${line}: ${path} is missing in ${browsers.join(", ")}`);
  process.exitCode = 1;
}
