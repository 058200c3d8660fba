// Runs examples in Pyodide, off the page's thread, with the same execution.py as the tests and the build.

/** @type {Record<string, string>} */
const ON_DEMAND = { scipy: "SciPy", matplotlib: "matplotlib" };
const GLUE = `
import builtins, json

def no_input(prompt=""):
    raise RuntimeError("input() cannot ask you for anything here. Put the value in the code instead, as in n = 5.")

builtins.input = no_input

def report(code):
    result = execute(code)
    error = result.error
    missing = error.name if isinstance(error, ModuleNotFoundError) else None
    error = short_traceback(error, code) if error else ""
    return json.dumps(dict(output=result.output, figures=result.figures, error=error, missing=missing))
`;

let loading = "Python";
let bytes = 0;

/** @param {import("./python.js").Message} message */
const tell = (message) => postMessage(message);
/** @param {import("./python.js").Failure} failure @param {unknown} error */
const fail = (failure, error) => tell({ failure, cause: String(error).slice(0, 300) });

// If a download fails, or its WebAssembly does not start, Pyodide logs it and waits for ever.
// So we watch both ourselves.
const plainFetch = fetch;
self.fetch = async (...request) => {
  try {
    const response = await plainFetch(...request);
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    const body = await response.blob();
    bytes += body.size;
    tell({ progress: `Loading ${loading} (${Math.round(bytes / 1e6)} MB so far)…` });
    return new Response(body, response);
  } catch (error) {
    tell({ failure: "offline" });
    throw error;
  }
};

/** @param {Response | PromiseLike<Response>} response @param {WebAssembly.Imports} [imports] */
async function instantiate(response, imports) {
  try {
    // From its bytes, since a host may serve it without its MIME type.
    return await WebAssembly.instantiate(await (await response).arrayBuffer(), imports);
  } catch (error) {
    fail("start", error);
    throw error;
  }
}

/** @param {string} name */
const ours = (name) => fetch(name, { cache: "no-cache" });

/** A module that does not arrive gives a TypeError. @param {string} address */
const fetchModule = (address) =>
  import(address).catch((error) => {
    if (error instanceof TypeError) tell({ failure: "offline" });
    throw error;
  });

async function start() {
  WebAssembly.instantiateStreaming = instantiate;
  const settings = await (await ours("settings.json")).json();
  const indexURL = new URL(settings.pyodide, new URL("../..", location.href)).href;
  /** @type {[typeof import("pyodide"), unknown]} */
  const [{ loadPyodide }] = await Promise.all([
    fetchModule(`${indexURL}pyodide.mjs`),
    fetchModule(`${indexURL}pyodide.asm.mjs`),
  ]);
  const pyodide = await loadPyodide({ indexURL, packages: ["numpy"] });
  pyodide.unpackArchive(await (await ours(`../../${settings.wheel}`)).arrayBuffer(), "wheel");
  const globals = pyodide.toPy({ __name__: "__main__" });
  pyodide.runPython((await (await ours("execution.py.txt")).text()) + GLUE, { globals });
  return { pyodide, report: globals.get("report") };
}

/**
 * @param {string} code
 * @param {Awaited<ReturnType<typeof start>>} python
 * @returns {Promise<import("./python.js").Message>}
 */
async function execute(code, { pyodide, report }) {
  for (;;) {
    tell({ progress: "Running…" });
    const result = JSON.parse(report(code));
    const name = result.missing?.split(".")[0];
    if (!Object.hasOwn(ON_DEMAND, name) || name in pyodide.loadedPackages) return result;
    loading = ON_DEMAND[name];
    tell({ progress: `Loading ${loading}…` });
    await pyodide.loadPackage(name);
    if (!(name in pyodide.loadedPackages)) return { failure: "offline" };
  }
}

const python = start().catch((error) => fail("start", error));

self.onmessage = async ({ data: code }) => {
  try {
    const started = await python;
    if (started) tell(await execute(code, started));
  } catch (error) {
    fail("crash", error);
  }
};
