// Reads from a loaded JavaScript function, and from those that it calls, which values may be its marks.
"use strict";

const { Session } = require("inspector");
const { isProxy } = require("util").types;

const MOST_MARKS = 12;
const MOST_FUNCTIONS = 100;
const BUILT_IN = new Set(Object.getOwnPropertyNames(globalThis));
const COMMENT = /\/\/.*|\/\*[^]*?\*\//;
const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`$]*`/;
const NAME = /[\p{L}_$][\p{L}\p{N}_$.]*/u; // With its properties, as in `this.ai`.
const TOKEN = new RegExp(`${COMMENT.source}|(${STRING.source}|\\.?${NAME.source}|-?[\\d.]+|[=!<>]+|\\S)`, "gu");
const COMPARISON = /^([=!]==?|case)$/;
const PARAMETERS = /\([\w$\s,]*\)\s*(=>|\{)|[\w$]+\s*=>|\b(let|const|var)\s+[\w$]+/g;
const LETTER_CONSTANT = /\b(?:const|let|var)\s+[\w$]+\s*=\s*(["'][^"'\n]{1,2}["'])/gu;

// The variables that a function sees, innermost first. Only a debugger can look into a module or a closure.
function scopesOf(method) {
  const session = new Session();
  const ask = (what, parameters) => {
    let answer;
    session.post(`Runtime.${what}`, parameters, (_, result) => (answer = result)); // It answers at once.
    return answer;
  };
  const exchange = (globalThis.tttdbExchange = { method, scopes: [] });
  session.connect();
  const { objectId } = ask("evaluate", { expression: "tttdbExchange.method" }).result;
  const scopes = ask("getProperties", { objectId }).internalProperties?.find(({ name }) => name === "[[Scopes]]");
  const functionDeclaration = "function () { tttdbExchange.scopes = Array.from(this, (scope) => scope.object); }";
  if (scopes) ask("callFunctionOn", { objectId: scopes.value.objectId, functionDeclaration });
  session.disconnect();
  return exchange.scopes;
}

// What a literal or a name stands for, and whose property it is. Null if that is known only during a call.
function meaningOf(token, scopes) {
  if (/^["'`]/.test(token)) return { value: token.slice(1, -1).replace(/\\u([\da-f]{4})/gi, unescaped) };
  if (/^(-?(0|[1-9]\d*)|null)$/.test(token)) return { value: JSON.parse(token) };
  const path = token.split(".");
  const scope = scopes.find((each) => Object.hasOwn(each, path[0]));
  if (!scope || (scope === globalThis && BUILT_IN.has(path[0]))) return null;
  try {
    const owner = path.slice(0, -1).reduce((object, key) => object[key], scope);
    const value = owner[path.at(-1)];
    const isKnown = !isProxy(value) && !Array.isArray(owner) && (owner === scope || typeof owner === "object");
    return isKnown ? { value, owner, name: token } : null;
  } catch {
    return null;
  }
}

const unescaped = (_, hex) => String.fromCharCode(parseInt(hex, 16));

// Each value that a function's text mentions, with the tokens on either side of it.
function mentionsIn(method, owner) {
  const source = Function.prototype.toString.call(method);
  const tokens = Array.from(source.matchAll(TOKEN), ([, token]) => token).filter(Boolean);
  const locals = new Set(source.match(PARAMETERS)?.join(" ").match(/[\w$]+/g));
  const scopes = [{ this: owner }, ...scopesOf(method)];
  return tokens.flatMap((token, at) => {
    const meaning = locals.has(token.split(".")[0]) ? null : meaningOf(token, scopes);
    return meaning ? [{ ...meaning, before: tokens[at - 1], after: tokens[at + 1] }] : [];
  });
}

function mentionsFrom(method, owner) {
  const owners = new Map([[method, owner]]); // It grows while it is walked.
  const mentions = [];
  for (const [caller, callersOwner] of owners) {
    for (const mention of mentionsIn(caller, callersOwner)) {
      if (typeof mention.value !== "function") mentions.push(mention);
      else if (owners.size < MOST_FUNCTIONS) owners.set(mention.value, mention.owner);
    }
  }
  return mentions;
}

const isCompared = ({ before, after }) => COMPARISON.test(before) || COMPARISON.test(after);
const isPassed = ({ before, after }) => /^[(,?:=]$/.test(before) && /^[),:;]$/.test(after);
const isText = ({ value }) => typeof value === "string";

function couldBeMark(value) {
  if (typeof value === "string") return /^(\S{0,8}| )$/u.test(value) && !/^(number|string|object)$/.test(value);
  return value === null || (Number.isInteger(value) && Math.abs(value) <= 9);
}

// A variable that waits for the game to start. One that is null or "" for good is a blank's name.
function isUnset({ name, value }, source) {
  if (!name || value === undefined) return Boolean(name);
  const assignment = new RegExp(`(?<!(const|let|var|,)\\s+)\\b${name.replace(/[$.]/g, "\\$&")}\\s*=[^=]`);
  return (value === null || value === "") && assignment.test(source);
}

// `source` is the program's whole text, which may name marks that the function is only ever handed.
exports.marksOf = function (method, owner, source) {
  const mentions = mentionsFrom(method, owner);
  const assigned = new Set(mentions.filter(({ after }) => after === "=").map(({ name }) => name));
  const used = mentions.filter((each) => (isCompared(each) || isPassed(each)) && !assigned.has(each.name ?? ""));
  const unset = used.filter((each) => isUnset(each, source));
  const set = used.filter((each) => !unset.includes(each));
  const likeliestFirst = [
    ...set.filter((each) => isText(each) && (each.name || isCompared(each))),
    ...set.filter((each) => each.name),
    ...set.filter(isText),
    ...set.filter(isCompared),
    ...Array.from(source.matchAll(LETTER_CONSTANT), ([, literal]) => meaningOf(literal, [])),
  ];
  return {
    marks: [...new Set(likeliestFirst.map(({ value }) => value))].filter(couldBeMark).slice(0, MOST_MARKS),
    unset: [...new Set(unset.map(({ name }) => name))],
  };
};
