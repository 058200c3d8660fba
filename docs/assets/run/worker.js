// Runs examples in Pyodide, off the page's thread, with the same execution.py as the tests and the build.

const ON_DEMAND = { scipy: "SciPy", matplotlib: "matplotlib" };
const GLUE = `
import json

def report(code):
    result = execute(code)
    error = result.error
    missing = error.name if isinstance(error, ModuleNotFoundError) else None
    error = short_traceback(error, code) if error else ""
    return json.dumps(dict(output=result.output, figures=result.figures, error=error, missing=missing))
`;

let loading = "Python";
let bytes = 0;

// Pyodide logs a failed download and then waits for ever, so we watch its downloads ourselves.
const plainFetch = fetch;
self.fetch = async (...request) => {
  try {
    const response = await plainFetch(...request);
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    const body = await response.blob();
    bytes += body.size;
    postMessage({ progress: `Loading ${loading} (${Math.round(bytes / 1e6)} MB so far)…` });
    return new Response(body, response);
  } catch (error) {
    postMessage({ offline: true });
    throw error;
  }
};

const ours = (name) => fetch(name, { cache: "no-cache" });

async function start() {
  const settings = await (await ours("settings.json")).json();
  const indexURL = new URL(settings.pyodide, new URL("../..", location)).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL, packages: ["numpy"] });
  pyodide.unpackArchive(await (await ours(`../../${settings.wheel}`)).arrayBuffer(), "wheel");
  const globals = pyodide.toPy({ __name__: "__main__" });
  pyodide.runPython((await (await ours("execution.py.txt")).text()) + GLUE, { globals });
  return { pyodide, report: globals.get("report") };
}

async function execute(code, { pyodide, report }) {
  for (;;) {
    postMessage({ progress: "Running…" });
    const result = JSON.parse(report(code));
    const name = result.missing?.split(".")[0];
    if (!Object.hasOwn(ON_DEMAND, name) || name in pyodide.loadedPackages) return result;
    loading = ON_DEMAND[name];
    postMessage({ progress: `Loading ${loading}…` });
    await pyodide.loadPackage(name);
    if (!(name in pyodide.loadedPackages)) return { offline: true };
  }
}

const python = start().catch(() => null);

onmessage = async ({ data: code }) => {
  try {
    const started = await python;
    postMessage(started ? await execute(code, started) : { offline: true });
  } catch (error) {
    postMessage({ crash: String(error).slice(0, 300) });
  }
};
