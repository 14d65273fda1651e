// Calls a solution in LeetCode's form. ../mod.rs describes the arguments and the replies.

const fs = require("fs");
const { inspect } = require("util");
const vm = require("vm");

/** @typedef {{ kind: string, size: number, parts: Shape[] }} Shape */
/** @typedef {{ name: string, params: Shape[], returns: boolean, changed: number, answer: Shape }} Method */

/** @type {(kind: string, size: number, ...parts: Shape[]) => Shape} */
const shapeOf = (kind, size, ...parts) => ({ kind, size, parts });
const [INT, LENGTH, FLAG] = [shapeOf("i", 4), shapeOf("u", 4), shapeOf("u", 1)];
const [TEXT, SLOT] = [shapeOf("s", 0), shapeOf("O", 1, INT)];

const NODES = {
  ListNode: class ListNode {
    constructor(val = 0, next = null) {
      Object.assign(this, { val, next });
    }
  },
  TreeNode: class TreeNode {
    constructor(val = 0, left = null, right = null) {
      Object.assign(this, { val, left, right });
    }
  },
};

/** A failure of the answer, with the tag of its reply. */
class Refusal extends Error {
  /** @param {"C" | "M"} tag @param {unknown} [value] */
  constructor(tag, value) {
    super(inspect(value, { depth: 0, breakLength: Infinity }));
    this.tag = tag;
  }
}

/** @param {string[]} words @returns {Shape} */
function parseShape(words) {
  const word = String(words.shift());
  const [kind, size] = [word[0], Number(word.slice(1))];
  const length = kind === "T" ? size : Number("LAO".includes(kind));
  return { kind, size, parts: Array.from({ length }, () => parseShape(words)) };
}

/** @param {string[]} words @returns {Method} */
function parseMethod(words) {
  const [name, params] = [String(words.shift()), parseShape(words).parts];
  const [returns, changed] = [words.shift() === "true", Number(words.shift())];
  return { name, params, returns, changed, answer: parseShape(words) };
}

class Input {
  at = 0;

  /** @param {Buffer} bytes @param {Record<string, any>} scope */
  constructor(bytes, scope) {
    this.bytes = bytes;
    this.scope = scope;
  }

  /** @param {Shape} shape */
  number({ kind, size }) {
    const { bytes, at } = this;
    this.at += size;
    if (kind === "f") return size === 4 ? bytes.readFloatLE(at) : bytes.readDoubleLE(at);
    if (size < 8) return kind === "i" ? bytes.readIntLE(at, size) : bytes.readUIntLE(at, size);
    return Number(kind === "i" ? bytes.readBigInt64LE(at) : bytes.readBigUInt64LE(at));
  }

  /** @param {Shape} shape @param {number} count */
  many(shape, count) {
    const items = [];
    while (items.length < count) items.push(this.read(shape));
    return items;
  }

  /** @param {Shape} shape @returns {any} */
  read(shape) {
    const { kind, size, parts } = shape;
    if ("iuf".includes(kind)) return this.number(shape);
    if (kind === "b") return this.number(FLAG) === 1;
    if (kind === "T") return parts.map((part) => this.read(part));
    if (kind === "O") return this.number(FLAG) ? this.read(parts[0]) : null;
    const count = kind === "A" ? size : this.number(LENGTH);
    if (kind === "c") return String.fromCodePoint(count);
    if (kind === "s") return this.bytes.toString("utf8", this.at, (this.at += count));
    if (kind === "R") return this.tree(this.many(SLOT, count));
    if (kind !== "N") return this.many(parts[0], count);
    /** @type {(next: any, val: number) => any} */
    const link = (next, val) => Object.assign(new this.scope.ListNode(val), { next });
    return this.many(INT, count).reduceRight(link, null);
  }

  /** @param {(number | null)[]} slots */
  tree(slots) {
    const nodes = slots.map((val) => (val === null ? null : new this.scope.TreeNode(val)));
    let next = 1;
    for (const node of nodes.filter(Boolean)) {
      node.left = nodes[next++] ?? null;
      node.right = nodes[next++] ?? null;
    }
    return nodes[0] ?? null;
  }
}

/** @param {any} head */
function listValues(head) {
  const nodes = new Set();
  for (let node = head; node; node = node.next) {
    if (nodes.has(node)) throw new Refusal("C");
    nodes.add(node);
  }
  return Array.from(nodes, (node) => node.val);
}

/** @param {any} root */
function treeSlots(root) {
  const [slots, seen] = [/** @type {unknown[]} */ ([]), new Set()];
  for (let level = [root], depth = 1; level.some(Boolean); depth++) {
    for (const node of level) slots.push(node ? node.val : null);
    level = level.filter(Boolean);
    level.forEach((node) => seen.add(node));
    // A node may be in two places, but a path longer than the count of nodes must be a cycle.
    if (depth > seen.size) throw new Refusal("C");
    level = level.flatMap((node) => [node.left, node.right]);
  }
  while (slots.at(-1) === null) slots.pop();
  return slots;
}

class Output {
  bytes = Buffer.alloc(256);
  length = 0;

  /** Makes room at the end, and gives its offset. @param {number} size */
  extend(size) {
    this.length += size;
    if (this.length > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * this.length);
    return this.length - size;
  }

  /** @param {Uint8Array} bytes */
  append(bytes) {
    const at = this.extend(bytes.length);
    this.bytes.set(bytes, at);
  }

  written() {
    return this.bytes.subarray(0, this.length);
  }

  /** @param {Shape} shape @param {any} value */
  number({ kind, size }, value) {
    const at = this.extend(size);
    const { bytes } = this;
    const isWhole = ["bigint", "boolean"].includes(typeof value) || Number.isInteger(value);
    const end = kind === "b" ? 2 : 2 ** (8 * size - Number(kind === "i"));
    if (kind === "f" && (isWhole || typeof value === "number")) {
      bytes[size === 4 ? "writeFloatLE" : "writeDoubleLE"](Number(value), at);
    } else if (!isWhole || value >= end || value < (kind === "i" ? -end : 0)) {
      throw new Refusal("M", value);
    } else if (size === 8) {
      bytes.writeBigUInt64LE(BigInt.asUintN(64, BigInt(value)), at);
    } else {
      bytes[kind === "i" ? "writeIntLE" : "writeUIntLE"](Number(value), at, size);
    }
  }

  /** @param {Shape} shape @param {any} value @returns {void} */
  write(shape, value) {
    const { kind, size, parts } = shape;
    const isNothing = value === null || value === undefined;
    const isText = typeof value === "string";
    if ("iufb".includes(kind)) return this.number(shape, value);
    if (kind === "O") {
      this.number(FLAG, !isNothing);
      return isNothing ? undefined : this.write(parts[0], value);
    }
    if (kind === "c" && isText && [...value].length === 1) {
      return this.number(LENGTH, value.codePointAt(0));
    }
    if (kind === "s" && isText) {
      this.number(LENGTH, Buffer.byteLength(value));
      return this.append(Buffer.from(value));
    }
    if ("NR".includes(kind) && (isNothing || value.val !== undefined)) {
      const items = kind === "N" ? listValues(value) : treeSlots(value);
      return this.write(shapeOf("L", 1, kind === "N" ? INT : SLOT), items);
    }
    const items = "LAT".includes(kind) && value?.[Symbol.iterator] ? Array.from(value) : null;
    if (!items || (kind !== "L" && items.length !== size)) throw new Refusal("M", value);
    if (kind === "L") this.number(LENGTH, items.length);
    items.forEach((item, index) => this.write(parts[kind === "T" ? index : 0], item));
  }
}

/** @param {(values: any[]) => any} target @param {Method} method @param {Input} input @param {Output} out */
function call(target, { params, returns, changed, answer }, input, out) {
  const values = params.map((param) => input.read(param));
  const result = target(values);
  if (changed >= 0) out.write(answer, returns ? [result, values[changed]] : values[changed]);
  else if (returns) out.write(answer, result);
  return result;
}

const [file, kind, owner, count, ...words] = process.argv.slice(2);
const methods = Array.from({ length: Number(count) }, () => parseMethod(words));

/** @param {any} holder @param {string} name @returns {(values: any[]) => any} */
const methodOf = (holder, name) => (values) => {
  const found = holder[name] ? holder : holder.constructor;
  if (typeof found[name] !== "function") throw new TypeError(`${name} is not a function`);
  return found[name](...values);
};

/** @param {Input} input @param {Output} out */
function answer(input, out) {
  const { scope } = input;
  if (kind === "function") {
    const holder = owner === "-" ? scope : new scope[owner]();
    call(methodOf(holder, methods[0].name), methods[0], input, out);
    return;
  }
  out.number(LENGTH, 0);
  let instance;
  for (let done = 0, calls = input.number(LENGTH); done < calls; done++) {
    const [index, entry] = [input.number(FLAG), new Output()];
    entry.number(FLAG, index);
    if (index === 0)
      instance = call((values) => new scope[owner](...values), methods[0], input, entry);
    else call(methodOf(instance, methods[index].name), methods[index], input, entry);
    out.append(entry.written());
    out.bytes.writeUInt32LE(done + 1);
  }
}

/** @param {any} error @param {Output} answers @returns {[string, Output]} */
function failure(error, answers) {
  const message = String(error instanceof Refusal ? error.message : error).slice(0, 2000);
  // judge names these two from what Node.js prints.
  if (/Maximum call stack size|allocation failed/.test(message)) throw error;
  const line = String(error?.stack).split(`${file}:`)[1]?.split(/\D/)[0];
  const tag = error instanceof Refusal ? error.tag : line || !(error instanceof Error) ? "P" : "U";
  const out = new Output();
  const texts = tag === "P" ? [message, "", line ?? "", ""] : tag === "C" ? [] : [message];
  texts.forEach((text) => out.write(TEXT, text));
  if (tag === "P" && kind === "class") out.append(answers.written());
  return [tag, out];
}

const wanted = [owner === "-" ? methods[0].name : owner, ...Object.keys(NODES)];
const found = wanted.map((name) => `${name}: typeof ${name} === "undefined" ? undefined : ${name}`);
const source = `${fs.readFileSync(file, "utf8").replace(/^#!/, "//")}\n;return { ${found} };`;
const load = vm.compileFunction(source, ["require", "module", "exports"], { filename: file });
Object.assign(globalThis, NODES);
const usualGlobals = new Set(Object.keys(globalThis));
const inputs = fs.readFileSync(3);
for (let at = 0, tag = "A"; at < inputs.length && tag === "A";) {
  const bytes = inputs.subarray(at + 4, (at += 4 + inputs.readUInt32LE(at)));
  let out = new Output();
  try {
    // The file runs afresh for each input, so that no variable is left from the last.
    const left = Object.keys(globalThis).filter((name) => !usualGlobals.has(name));
    left.forEach((name) => Reflect.deleteProperty(globalThis, name));
    const own = { exports: {} };
    answer(new Input(bytes, load(require, own, own.exports)), out);
  } catch (error) {
    [tag, out] = failure(error, out);
  }
  const header = Buffer.from(`${tag}0000`);
  header.writeUInt32LE(out.length, 1);
  fs.writeFileSync(4, Buffer.concat([header, out.written()]));
}
