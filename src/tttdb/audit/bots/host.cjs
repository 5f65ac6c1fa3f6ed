// Calls a JavaScript function on behalf of `HostedCallee`: node host.cjs FILE:FUNCTION.
// A file that can run as a plain script is run as a page would run it, which leaves its top level within reach.
// Node imports any other.
"use strict";

const fs = require("fs");
const { createRequire, register } = require("module");
const path = require("path");
const readline = require("readline");
const { pathToFileURL } = require("url");
const vm = require("vm");
const { marksOf } = require("./marks.cjs");

const MOST_PARTS = 9;
const MOST_DEPTH = 2;
const MOST_CHARACTERS = 200;
const MOST_BOARDS = 2;
const MICROSECONDS = 1e6;
const ANY_NUMBER = 99;
const STDOUT = 1;
const NAME = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;
const BOARD_NAMES = /[\w$]*(board|grid|state|field|squares)[\w$]*/gi;
const SCRIPT_TAG = /<script[^>]*\ssrc=["']([^"']+)["']/gi;
const LIBRARY = /(\.min|\/(p5|jquery)[^/]*)\.js$/;
const BROWSER = `document navigator location localStorage sessionStorage alert confirm prompt
  addEventListener requestAnimationFrame Audio Image $ jQuery`.split(/\s+/);
const COMPILE = "Upgrade node, or compile the bot to JavaScript.";

const send = (message) => fs.writeSync(STDOUT, JSON.stringify(message) + "\n");
const read = (filename) => fs.readFileSync(filename, "utf8");
const short = (value) => String(value).slice(0, MOST_CHARACTERS);

function refuse(greeting) {
  send(greeting);
  process.exit(1);
}

// Stands for any part of a page: it can be read, set, called and looped over, and nothing happens.
const anything = new Proxy(function () {}, {
  get(_, key) {
    if (key === Symbol.toPrimitive) return () => "";
    if (key === Symbol.iterator) return function* () {};
    return key === "length" ? 0 : anything;
  },
  set: () => true,
  apply: () => anything,
  construct: () => anything,
});

function pretendToBeABrowser() {
  for (const name of BROWSER) {
    Object.defineProperty(globalThis, name, { value: anything, writable: true, configurable: true });
  }
  for (const name of ["max", "min", "floor", "abs"]) globalThis[name] = Math[name]; // As p5.js has them.
  globalThis.window = globalThis.self = globalThis;
}

function pretendToBeCommonJs(filename) {
  const bot = { exports: {}, parent: module }; // With a parent, it knows that it is not the main program.
  const names = { module: bot, exports: bot.exports, require: createRequire(filename) };
  Object.assign(globalThis, names, { __filename: filename, __dirname: path.dirname(filename) });
  return bot;
}

// The value of a global variable. Those made by `let` and `const` can be reached only by running code.
function variable(name) {
  try {
    return NAME.test(name) ? vm.runInThisContext(name) : undefined;
  } catch {
    return undefined;
  }
}

function compile(filename) {
  const importModuleDynamically = vm.constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER;
  return new vm.Script(read(filename), { filename, importModuleDynamically });
}

function isScript(filename) {
  try {
    return Boolean(compile(filename));
  } catch {
    return false;
  }
}

// The local scripts of the page that loads this one, if there is such a page here or a folder up.
function scriptsOfPage(filename) {
  for (const folder of [path.dirname(filename), path.resolve(filename, "../..")]) {
    for (const page of fs.readdirSync(folder).filter((name) => name.endsWith(".html"))) {
      const tags = read(path.join(folder, page)).matchAll(SCRIPT_TAG);
      const scripts = [...new Set(Array.from(tags, ([, src]) => path.join(folder, src)))];
      if (!scripts.includes(filename)) continue;
      return scripts.filter((each) => each === filename || (fs.existsSync(each) && !LIBRARY.test(each)));
    }
  }
  return [filename];
}

// A script's functions are defined even if an error stops it.
function runPage(filename) {
  const scripts = scriptsOfPage(filename);
  const loaded = { source: [...new Set([filename, ...scripts])].map(read).join("\n") };
  for (const script of scripts) {
    const bot = script === filename && pretendToBeCommonJs(filename);
    try {
      compile(script).runInThisContext();
    } catch (error) {
      console.error(`${path.basename(script)} stopped early: ${error}`);
      if (bot) loaded.error = error;
    }
    if (bot) loaded.exported = bot.exports;
  }
  return loaded;
}

async function importModule(filename) {
  const source = read(filename);
  register?.("./formats.mjs", pathToFileURL(__filename));
  try {
    return { source, exported: await import(pathToFileURL(filename)) };
  } catch (error) {
    const suffix = error?.code === "ERR_UNKNOWN_FILE_EXTENSION" && error.message.match(/"(.*?)"/)[1];
    if (/^\.[cm]?ts$/.test(suffix)) {
      refuse({ refusal: `TypeScript needs Node.js 22.18 or later, and this is ${process.versions.node}. ${COMPILE}` });
    }
    if (suffix) refuse({ unloadable: `a program that needs a ${suffix} file` });
    if (error?.message === "Unexpected token '<'" && /<\/|\/>/.test(source)) refuse({ unloadable: "JSX" });
    throw error;
  }
}

// The function, and the object that it is a method of. A class's method is taken from a new instance.
function lookUp(exported, name) {
  const [first, ...rest] = name.split(".");
  const main = exported?.default ?? exported;
  const isMain = typeof main === "function" && [main.name, "default"].includes(first);
  let value = isMain ? main : (exported?.[first] ?? main?.[first] ?? variable(first));
  let owner;
  for (const part of rest) {
    owner = value?.prototype?.[part] ? new value() : value;
    value = owner?.[part];
  }
  return { method: value, owner };
}

async function load(target) {
  const [, file, name] = target.match(/^(.+):([^:]+)$/) ?? [];
  if (!file) refuse({ refusal: `--js takes FILE:FUNCTION, such as script.js:minimax; got '${short(target)}'.` });
  if (!fs.existsSync(file) || !fs.statSync(file).isFile()) refuse({ refusal: `There is no file '${short(file)}'.` });
  const filename = path.resolve(file);
  const { source, exported, error } = isScript(filename) ? runPage(filename) : await importModule(filename);
  const { method, owner } = lookUp(exported, name);
  if (typeof method !== "function") {
    if (error) throw error;
    refuse({ refusal: `${file} has no function '${short(name)}'. Export it, or put it at a script's top level.` });
  }
  return { choose: method.bind(owner), signature: signatureOf(method, owner, source) };
}

function signatureOf(method, owner, source) {
  const [parameters] = String(method).split(/\)|=>/);
  const boards = [...new Set(source.match(BOARD_NAMES))].filter(couldBeBoard);
  const { marks, unset } = marksOf(method, owner, source);
  return {
    needs: method.length,
    allows: /=|\.\.\./.test(parameters) ? ANY_NUMBER : method.length,
    boards: boards.slice(0, MOST_BOARDS),
    marks,
    unset: unset.filter((name) => !boards.includes(name)),
  };
}

// A board is an array, or a variable that waits for the game to start.
function couldBeBoard(name) {
  try {
    const value = vm.runInThisContext(name);
    return value === undefined || Array.isArray(value);
  } catch {
    return false;
  }
}

// Puts the board in a global variable. Returns the board as it is held there, and a way to undo that.
function share(name, board) {
  const before = variable(name);
  const assign = vm.runInThisContext(`(value => { ${name} = value; })`);
  try {
    assign(board);
    return [board, () => assign(before)];
  } catch {
    const cells = before.splice(0, Infinity, ...board); // It is a constant, so it is filled in place.
    return [before, () => before.splice(0, Infinity, ...cells)];
  }
}

function plain(result, depth = 0) {
  if (result === null || Number.isInteger(result)) return result;
  if (typeof result !== "object" || depth === MOST_DEPTH) return short(result);
  const parts = Object.entries(result).slice(0, MOST_PARTS);
  return Object.fromEntries(parts.map(([key, part]) => [short(key), plain(part, depth + 1)]));
}

const timer = { context: vm.createContext(), script: new vm.Script("work()") };

function within(seconds, work) {
  if (!seconds) return work();
  timer.context.work = work;
  return timer.script.runInContext(timer.context, { timeout: Math.ceil(seconds * 1000) });
}

async function call(choose, question) {
  if (["array", "matrix", "pettingzoo"].includes(question.shape)) throw new Error("that board needs numpy");
  const built = question.shape === "dict" ? byNumber(question.board) : question.board;
  const [board, undo] = question.global ? share(question.global, built) : [built, () => {}];
  const args = question.arguments.map((each) => (each === "board" ? board : each));
  const before = cellsOf(board);
  try {
    const result = await within(question.seconds, () => choose(...args));
    return plain(result ?? marked(before, cellsOf(board)));
  } finally {
    undo();
  }
}

// A function that returns nothing may have made its move on the board.
function marked(before, after) {
  const changed = [...before.keys()].filter((index) => before[index] !== after[index]);
  return changed.length === 1 ? { marked: changed[0] } : null;
}

const cellsOf = (board) => Object.values(board).flat();
const byNumber = (cells) => Object.fromEntries(cells.map((cell, index) => [index + 1, cell]));

// `worked` is the processor time of earlier tries. Node times by the clock, which runs on a busy machine too.
async function reply(choose, question, worked = 0) {
  const start = process.cpuUsage();
  try {
    return { result: await call(choose, structuredClone(question)) };
  } catch (error) {
    if (error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") {
      const total = worked + process.cpuUsage(start).user / MICROSECONDS;
      return total < question.seconds / 2 ? reply(choose, question, total) : { late: true };
    }
    if (question.seconds && /call stack size/.test(error?.message)) return { late: true };
    if (!question.seconds) console.error(trace(error));
    return { raised: short(error) };
  }
}

function trace(error) {
  const lines = String(error?.stack ?? error).split("\n");
  return lines.filter((line) => !line.includes(__filename) && !line.includes("node:")).join("\n");
}

async function serve(target) {
  // The bot's own prints go to stderr, and its own reads find nothing.
  const questions = process.stdin;
  Object.defineProperty(process, "stdin", { value: new (require("stream").PassThrough)() });
  process.stdout.write = process.stderr.write.bind(process.stderr);
  process.on("uncaughtException", (error) => console.error(trace(error))); // From the page's own timers.
  pretendToBeABrowser();

  const { choose, signature } = await load(target);
  send({ signature });
  for await (const line of readline.createInterface({ input: questions })) {
    send(await reply(choose, JSON.parse(line)));
  }
}

serve(process.argv.splice(2)[0]).then(
  () => process.exit(0),
  (error) => {
    console.error(trace(error));
    process.exit(1);
  },
);
