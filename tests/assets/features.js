// Reads {oldest: {browser: version}, files: {name: text}}, and prints each feature of that CSS and
// JavaScript that one of those browsers lacks, by MDN's data, as [file, feature, browser].

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const installed = createRequire(new URL("../../.ci/javascript/", import.meta.url));
const acorn = installed("acorn");
const csstree = installed("css-tree");
const { api, css, javascript } = installed("@mdn/browser-compat-data");
const { oldest, files } = JSON.parse(readFileSync(0, "utf8"));

const UNIT_FAMILIES = {
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_large: /^lv/,
  viewport_percentage_units_small: /^sv/,
  container_query_length_units: /^cq/,
};
const GLOBALS = { window: api.Window, document: api.Document, navigator: api.Navigator, crypto: api.Crypto };
// A method's receiver is unknown, so it is looked for on these.
const RECEIVERS = [
  ...["Array", "String", "Map", "Set", "Promise", "TypedArray"].map((name) => javascript.builtins[name]),
  ...["Node", "Element", "HTMLElement", "HTMLDialogElement", "HTMLFormElement", "Document", "Response"].map((name) => api[name]),
];

const entry = (tree, name) => (tree && Object.hasOwn(tree, name) ? tree[name] : undefined);
const anywhere = (tree, name) =>
  entry(tree, name) ?? Object.keys(tree).filter((key) => key !== "__compat").map((key) => anywhere(tree[key], name)).find(Boolean);

function supports(browser, feature, prefixToo) {
  return [feature.__compat.support[browser]].flat().some((way) => {
    const usual = !way.flags && !way.alternative_name && (!way.prefix || prefixToo);
    return usual && parseFloat(String(way.version_added).replace("≤", "")) <= oldest[browser];
  });
}

function* declared({ property, value }, siblings) {
  const own = entry(css.properties, property);
  const prefixed = siblings.some((each) =>
    [`-webkit-${property}:`, `${property}:-webkit-`].some((start) => csstree.generate(each).startsWith(start)));
  yield [property, [own], prefixed];
  for (const { type, name } of value.children ?? []) {
    if (type === "Identifier") yield [`${property}: ${name}`, [entry(own, name)], prefixed];
  }
  if (property === "text-decoration" && value.children.size > 1) yield ["text-decoration shorthand", [own.includes_thickness]];
}

function cssFeatures(text) {
  const found = [];
  const onParseError = (error) => { throw error; };
  csstree.walk(csstree.parse(text, { parseCustomProperty: true, onParseError }), function (node) {
    const { type, name, unit } = node;
    if (type === "Declaration" && this.rule) found.push(...declared(node, this.block.children));
    if (type === "Function") found.push([`${name}()`, [anywhere(css.types, name)]]);
    if (type.startsWith("Pseudo")) found.push([`:${name}`, [entry(css.selectors, name)]]);
    if (type === "NestingSelector" || (type === "Rule" && this.rule)) found.push(["nesting", [css.selectors.nesting]]);
    if (type === "Atrule") found.push([`@${name}`, [entry(css["at-rules"], name)]]);
    if (type === "Feature") found.push([`@media (${name})`, [entry(css["at-rules"].media, name)]]);
    if (type === "FeatureRange") found.push(["@media range", [css["at-rules"].media.range_syntax]]);
    if (type === "Dimension") {
      const family = Object.keys(UNIT_FAMILIES).find((key) => UNIT_FAMILIES[key].test(unit));
      found.push([unit, [entry(css.types.length, family ?? unit)]]);
    }
  });
  return found;
}

function* nodesOf(node) {
  if (node.type) yield node;
  for (const child of Object.values(node)) if (child && typeof child === "object") yield* nodesOf(child);
}

function* scriptFeatures(text) {
  // Later syntax does not parse, and of 2022's only static blocks came late.
  const nodes = [...nodesOf(acorn.parse(text, { ecmaVersion: 2022, sourceType: "module" }))];
  const own = new Set(nodes.flatMap(({ id, local, params = [] }) => [id, local, ...params]).map((each) => each?.name));
  for (const node of nodes) {
    const { type, object, property, callee, regex } = node;
    if (type === "StaticBlock") yield ["static block", [javascript.classes.static.initialization_blocks]];
    if (/\(\?<[=!]/.test(regex?.pattern)) yield ["lookbehind", [javascript.regular_expressions.lookbehind_assertion]];
    if (type === "MemberExpression" && object.name && !node.computed) {
      const owner = entry(GLOBALS, object.name) ?? entry(javascript.builtins, object.name) ?? entry(api, object.name);
      yield [`${object.name}.${property.name}`, [entry(owner, `${property.name}_static`) ?? entry(owner, property.name)]];
    }
    if (type === "NewExpression") yield [callee.name, [entry(entry(api, callee.name), callee.name)]];
    if (type === "CallExpression" && callee.name && !own.has(callee.name)) yield [`${callee.name}()`, [entry(api, callee.name) ?? entry(api.Window, callee.name)]];
    if (type === "CallExpression" && callee.property) {
      yield [`.${callee.property.name}()`, RECEIVERS.map((owner) => entry(owner, callee.property.name))];
    }
  }
}

const lacking = [];
for (const [file, text] of Object.entries(files)) {
  for (const [name, meanings, prefixToo] of file.endsWith(".css") ? cssFeatures(text) : scriptFeatures(text)) {
    // A prefixed name is meant for one engine only.
    if (/^:?-/.test(name)) continue;
    const known = meanings.filter((feature) => feature?.__compat);
    for (const browser of known.length ? Object.keys(oldest) : []) {
      if (!known.some((feature) => supports(browser, feature, prefixToo))) lacking.push([file, name, browser]);
    }
  }
}
console.log(JSON.stringify(lacking));
