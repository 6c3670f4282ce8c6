/**
 * ESLint rules for the browser client's layout. They read imports with TypeScript's parser, because
 * ESLint's own takes a JSDoc type import for a comment.
 */
import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import ts from "typescript";

/**
 * @typedef {object} Layout
 * @property {string} root The folder that is served as /static.
 * @property {string[]} order Its folders. Each may import only itself and those before it.
 * @property {string} independent The folder whose subfolders may not import each other.
 */
/** @typedef {{target: string | undefined, offset: number}} Import The target of a computed import is unknown. */

/** @param {ts.Node} node @returns {ts.Node | undefined} */
function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || ts.isJSDocImportTag(node))
    return node.moduleSpecifier;
  if (ts.isLiteralImportTypeNode(node)) return node.argument.literal;
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword)
    return node.arguments[0];
}

/** @param {string} root @param {string} file @param {string} text @returns {Import[]} */
function importsIn(root, file, text) {
  /** @param {string} name */
  const resolve = (name) =>
    name.startsWith("/static/")
      ? path.join(root, name.slice("/static/".length))
      : path.resolve(path.dirname(file), name);
  /** @type {Map<number, Import>} */
  const found = new Map();
  /** @param {ts.Node & {jsDoc?: ts.Node[]}} node */
  function visit(node) {
    const specifier = specifierOf(node);
    if (specifier) {
      const target = ts.isStringLiteralLike(specifier) ? resolve(specifier.text) : undefined;
      found.set(specifier.end, { target, offset: specifier.end - 1 });
    }
    node.jsDoc?.forEach(visit);
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest));
  return [...found.values()];
}

/** @param {Layout} layout @param {string} file @param {string | undefined} target */
function orderFault({ root, order, independent }, file, target) {
  if (!target) return "The layout cannot be checked for an import whose path is computed.";
  const [from, to] = [file, target].map((one) => path.relative(root, one).split(path.sep));
  if (!existsSync(target)) return `There is no file ${to.join("/")}.`;
  if (from[0] === ".." && to[0] === "..") return;
  if (to.length === 1 || !order.includes(to[0])) return `${to.join("/")} is in none of ${order.join(", ")}.`;
  // The entry point and games in other packages stand above every folder.
  if (from.length === 1 || from[0] === "..") return;
  if (order.indexOf(from[0]) < order.indexOf(to[0]))
    return `${from[0]}/ may not import ${to[0]}/. The order is ${order.join(", ")}.`;
  if (from[0] === independent && to[0] === independent && from[1] !== to[1])
    return `${from[1]} may not import ${to[1]}. Move what they share out of ${independent}/.`;
}

/** An editor keeps ESLint running, so what was read holds only until the file changes. @type {Map<string, {changed: number, targets: string[]}>} */
const read = new Map();

/** @param {string} root @param {string} file */
function targetsOf(root, file) {
  const changed = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (changed === undefined) return [];
  if (read.get(file)?.changed !== changed) {
    const imports = importsIn(root, file, readFileSync(file, "utf8"));
    read.set(file, { changed, targets: imports.flatMap(({ target }) => target ?? []) });
  }
  return read.get(file).targets;
}

/** @param {Layout} layout @param {string} file @param {string | undefined} target */
function circleFault({ root }, file, target) {
  // A map's loop also visits what is added meanwhile, so this finds the shortest way back.
  const ways = new Map(target ? [[target, [file, target]]] : []);
  for (const [reached, way] of ways) {
    if (reached === file)
      return `A circle of imports: ${way.map((one) => path.relative(root, one)).join(" → ")}.`;
    for (const next of targetsOf(root, reached)) if (!ways.has(next)) ways.set(next, [...way, next]);
  }
}

/** The plugin, with the rules `order` and `no-circle`. @param {Layout} chosen */
export function layout(chosen) {
  /** @param {typeof orderFault} faultOf @returns {import("eslint").Rule.RuleModule} */
  const rule = (faultOf) => ({
    meta: { type: "problem", schema: [] },
    create: ({ filename, sourceCode, report }) => ({
      Program() {
        for (const { target, offset } of importsIn(chosen.root, filename, sourceCode.text)) {
          const message = faultOf(chosen, filename, target);
          if (message) report({ message, loc: sourceCode.getLocFromIndex(offset) });
        }
      },
    }),
  });
  return { rules: { order: rule(orderFault), "no-circle": rule(circleFault) } };
}
