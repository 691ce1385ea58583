// Writes a TypeScript interface and a codec for each def and record, so that their keys, offsets and
// comments are the engine's own.
import { offsetOf, structOf } from "./header.mjs";

/**
 * @typedef {import("./header.mjs").Header} Header
 * @typedef {import("./tables.mjs").Table} Table
 * @typedef {{ key: string, offset: number, codec: string, type: string, comment: string }} Member
 */

/** Properties that a scene has no key for, and that go by their C names here. */
export const UNKEYED = /^(world\.(paused|stage)|(query|view)\..*|launch\.(?!body$).*)$/;

/** @type {Record<string, string>} Groups of keys whose presence sets a flag. */
export const GATES = { "world.bounds": "bounded", "shape.zone": "zone", "joint.limits": "limited" };

/** Keys for which a class has a member of its own, and so gets no property. */
const OWN_MEMBERS = /^(world\.step|shape\.material)$/;

/** The handles in records that can be null. */
const NULLABLE = /^(waypoint\.hit|mover_state\.ground|event\..*)$/;

/** @type {Record<string, string>} Fields of records that hold one of a def's choices. */
const CHOICES = { "body_state.type": "body.type" };

/** The structs that are not plain records, and that the package reads in its own way. */
export const NOT_RECORDS = /^carom_(vec|axes|body|shape|joint|field|error|step_info|warning|\w+_def)$/;

/** @type {Record<string, [codec: string, type: string]>} By property type, or by C type. */
const CODECS = {
  number: ["number", "number"],
  optional: ["optional", "number | null"],
  vec: ["vec", "Vec"],
  optional_vec: ["optionalVec", "Vec | null"],
  flag: ["flag", "boolean"],
  integer: ["integer", "number"],
  signed: ["signed", "number"],
  layers: ["layers", "Layers"],
  axes: ["axes", '("x" | "y")[]'],
  word: ["word", "number"],
  text: ["text", "string | null"],
  body: ["body", "Body | null"],
  double: ["number", "number"],
  int32_t: ["signed", "number"],
  uint32_t: ["integer", "number"],
  uint64_t: ["word", "number"],
  carom_bool: ["flag", "boolean"],
  carom_vec: ["vec", "Vec"],
  carom_body: ["body", "Body"],
  carom_shape: ["shape", "Shape"],
  carom_joint: ["joint", "Joint"],
};

/** @type {(name: string) => string} */
const pascal = (name) => name.replace(/(?:^|_)(.)/g, (_, letter) => String(letter).toUpperCase());

/**
 * @param {string} type
 * @param {string[]} choices
 * @returns {{ codec: string, type: string }}
 */
function coded(type, choices) {
  if (choices.length > 0) {
    const quoted = choices.map((choice) => JSON.stringify(choice));
    return { codec: `codec.choice([${quoted.join(", ")}])`, type: quoted.join(" | ") };
  }
  const known = CODECS[type];
  if (!known) throw new Error(`there is no codec for ${type}`);
  return { codec: `codec.${known[0]}`, type: known[1] };
}

/** @type {(member: Member) => string} */
function declareComment({ comment }) {
  const said = comment.replace(/carom_(world|body)_/g, "$1.").replace(/^[a-z]/, (it) => it.toUpperCase());
  return said ? `  /** ${said} */\n` : "";
}

/** @type {(name: string, members: Member[]) => string} */
function declareInterface(name, members) {
  const lines = members.map((it) => `${declareComment(it)}  ${it.key}: ${it.type};`);
  return `export interface ${name} {\n${lines.join("\n")}\n}`;
}

/** @type {(name: string, members: Member[]) => string} The types of what src/properties.ts defines. */
function declareProperties(name, members) {
  const lines = members
    .filter(({ key }) => !OWN_MEMBERS.test(`${name}.${key}`))
    .map((member) => {
      const { key, type, codec } = member;
      const read = /^codec\.(?!gated)/.test(codec) ? type : `Readonly<${type}>`;
      return `${declareComment(member)}  get ${key}(): ${read};\n  set ${key}(value: Option<${type}>);`;
    });
  return `export interface ${pascal(name)}Properties {\n${lines.join("\n")}\n}`;
}

/** @type {(members: Member[]) => string} */
const listCodecs = (members) =>
  `{ ${members.map(({ key, offset, codec }) => `${key}: [${offset}, ${codec}]`).join(", ")} }`;

/** @type {(name: string, type: string, size: number, members: Member[]) => string} */
const declareLayout = (name, type, size, members) =>
  `${declareInterface(type, members)}\n/** @internal */\n` +
  `export const ${name.toUpperCase()} = new codec.Layout<${type}>(${size}, ${listCodecs(members)});`;

/** @type {(type: string) => string} Merges into the interface of a gated group. */
const declareSwitch = (type) =>
  `export interface ${type} {\n  /** False keeps these values, and switches them off. */\n  on?: boolean;\n}`;

/**
 * @param {string} name
 * @param {Table} table
 * @param {Header} header
 * @returns {string}
 */
function declareDef(name, table, header) {
  /** @type {Member[]} */
  const top = [];
  /** @type {Map<string, Member[]>} */
  const groups = new Map();
  for (const property of table.properties) {
    const path = property.key || (UNKEYED.test(`${name}.${property.name}`) ? property.name : "");
    const [first, second] = path.split(".");
    if (!first) continue;
    const type = property.type === "integer" && property.min < 0 ? "signed" : property.type;
    const member = { ...property, ...coded(type, property.choices), comment: property.meaning };
    if (second) groups.set(first, [...(groups.get(first) ?? []), { ...member, key: second }]);
    else top.push({ ...member, key: first });
  }
  const parts = [...groups].map(([key, members]) => {
    const [layout, type, gate] = [`${name}_${key}`, pascal(`${name}_${key}`), GATES[`${name}.${key}`]];
    const member = { key, offset: 0, codec: layout.toUpperCase(), type, comment: "" };
    if (gate) {
      const flag = offsetOf(structOf(header, `carom_${name}_def`), gate);
      member.codec = `codec.gated(${flag}, ${member.codec})`;
      member.type += " | null";
    }
    top.push(member);
    const declared = declareLayout(layout, type, table.size, members);
    return gate ? `${declared}\n${declareSwitch(type)}` : declared;
  });
  const whole = declareLayout(`${name}_def`, `${pascal(name)}Def`, table.size, top);
  return [...parts, whole, declareProperties(name, top)].join("\n");
}

/**
 * @param {string} name
 * @param {import("./header.mjs").Struct} struct
 * @param {Map<string, Table>} tables
 * @returns {string}
 */
function declareRecord(name, struct, tables) {
  const members = struct.fields.map((field) => {
    const [def, key] = CHOICES[`${name}.${field.name}`]?.split(".") ?? [];
    const choices = tables.get(def ?? "")?.properties.find((it) => it.name === key)?.choices ?? [];
    const { codec, type } = coded(field.type, choices);
    const isNullable = /^(Body|Shape|Joint)$/.test(type) && NULLABLE.test(`${name}.${field.name}`);
    return { ...field, key: field.name, codec, type: isNullable ? `${type} | null` : type };
  });
  return declareLayout(name, pascal(name), struct.size, members);
}

/**
 * @param {Header} header
 * @param {Map<string, Table>} tables
 * @returns {string}
 */
export function declareLayouts(header, tables) {
  const records = [...header.structs].filter(([name]) => /^carom_/.test(name) && !NOT_RECORDS.test(name));
  return [
    'import type { Body } from "../body.js";',
    'import * as codec from "../codec.js";',
    'import type { Joint } from "../joint.js";',
    'import type { Layers, Option, Vec } from "../options.js";',
    'import type { Shape } from "../shape.js";',
    ...[...tables].map(([name, table]) => declareDef(name, table, header)),
    ...records.map(([name, struct]) => declareRecord(name.replace("carom_", ""), struct, tables)),
  ].join("\n");
}
