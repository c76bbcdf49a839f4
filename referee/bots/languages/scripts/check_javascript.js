// Parses what a JavaScript bot is sure to load, and looks for what that imports.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const vm = require("node:vm");

const [begun, main] = process.argv.slice(1);
const REQUIRE = /^([ \t]*)(?:(?:const |let |var |\})[^=]*= *)?require\(["']([^"']+)["']\)/;

function fail(cause, detail = "") {
  fs.writeSync(1, `${cause}\n${detail}`);
  process.exit(1);
}

/** Each name that is required, and whether the bot cannot even start without it. */
function required(text) {
  const found = [];
  let inComment = false;
  let sinceGuard = Number.POSITIVE_INFINITY;
  for (const line of text.split("\n")) {
    const match = inComment ? null : REQUIRE.exec(line.slice(0, 400));
    sinceGuard = /\b(try|if)\b/.test(line) ? 0 : sinceGuard + 1;
    if (match && sinceGuard > 3) found.push([match[2], match[1] === ""]);
    if (line.includes("*/") || line.includes("/*")) {
      inComment = line.lastIndexOf("/*") > line.lastIndexOf("*/");
    }
  }
  return found;
}

function importsOf(file, text) {
  let said = "";
  try {
    if (!file.endsWith(".mjs")) {
      vm.compileFunction(text, [], { filename: file });
      return required(text);
    }
  } catch (error) {
    said = String(error.stack);
  }
  try {
    const isCommonJs = said && /\brequire\(/.test(text) && !/^\s?(import|export)\b/m.test(text);
    if (!file.endsWith(".cjs") && !isCommonJs) {
      return new vm.SourceTextModule(text).dependencySpecifiers.map((name) => [name, true]);
    }
  } catch {
    if (!said || /^(import|export)\b/m.test(text)) {
      // Only node's own check says where a module's error is.
      const flags = ["--input-type=module", "--check"];
      const { stderr } = spawnSync(process.execPath, flags, { input: text, timeout: 10000 });
      said = String(stderr).replace("[stdin]", file);
    }
  }
  const lines = said.split("\n").filter((line) => !/^(\s+at |Node\.js v|$)/.test(line));
  const place = /^\/.*:(\d+)$/.exec(lines[0] || "");
  const error = lines.find((line) => /^\w*Error/.test(line)) || "SyntaxError";
  const detail = lines.map((line) => line.slice(0, 200)).join("\n");
  fail(`${file} does not compile: ${place ? `line ${place[1]}: ` : ""}${error}`, detail);
}

function resolved(file, name, needed) {
  try {
    return createRequire(file).resolve(name);
  } catch (error) {
    if (!needed || error.code !== "MODULE_NOT_FOUND" || /[:?#%]/.test(name)) return "";
    const advice = name.startsWith(".")
      ? "hand in the whole folder"
      : "nothing is downloaded, so put it in the bot's node_modules or do without it";
    fail(`${file} imports ${name}, which is not among the bot's files; ${advice}`);
  }
}

fs.writeSync(1, `${begun}\n`);
// A fault of this check's is not the bot's.
process.on("uncaughtException", () => process.exit(0));
if (fs.existsSync("package.json")) {
  try {
    JSON.parse(fs.readFileSync("package.json", "utf8").trim());
  } catch (error) {
    if (main.endsWith(".js")) fail(`package.json is not JSON: ${error.message}`);
  }
}
const files = new Map([[main, true]]);
for (const [file, fileNeeded] of files) {
  const text = fs.readFileSync(file, "utf8").replace(/^\uFEFF?(#!.*)?/, "");
  for (const [name, needed] of importsOf(file, text)) {
    const found = resolved(file, name, needed && fileNeeded);
    const isOwn = /^\/.*\.[cm]?js$/.test(found) && !found.includes("/node_modules/");
    if (isOwn && !files.has(found)) files.set(found, needed && fileNeeded);
  }
}
