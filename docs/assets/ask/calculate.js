// Evaluates plain arithmetic: + - * / ^ % √ exp π e, brackets, and products without a sign.

const TOKEN = /\d+(?:\.\d+)?(?:e[-+]?\d+)?|exp|./g;
const CONSTANTS = { π: Math.PI, e: Math.E };
const FUNCTIONS = { "√": Math.sqrt, exp: Math.exp };

/** The value, or undefined if this is no arithmetic. If `tight`, 1/2π is 1/(2π), else (1/2)π. */
export function calculate(text, tight) {
  const tokens = text.match(TOKEN) ?? [];
  let understood = true;
  const take = (token) => tokens[0] === token && tokens.shift();
  const adjoins = () => tokens[0] === "(" || tokens[0] in CONSTANTS || tokens[0] in FUNCTIONS;

  function sum() {
    let value = product();
    while (tokens[0] === "+" || tokens[0] === "-") value += product();
    return value;
  }

  function product() {
    let value = factor();
    for (;;) {
      if (take("*") || adjoins()) value *= factor();
      else if (take("/")) value /= factor();
      else return value;
    }
  }

  function factor() {
    let value = power();
    while (tight && adjoins()) value *= power();
    return value;
  }

  function power() {
    if (take("-")) return -power();
    take("+");
    const base = atom();
    if (take("%")) return base / 100;
    return take("^") ? base ** power() : base;
  }

  function atom() {
    const token = tokens.shift();
    if (token in CONSTANTS) return CONSTANTS[token];
    if (token in FUNCTIONS) return FUNCTIONS[token](atom());
    const value = token === "(" ? sum() : Number(token);
    if (token === "(" ? !take(")") : Number.isNaN(value)) understood = false;
    return value;
  }

  const value = sum();
  return understood && tokens.length === 0 ? value : undefined;
}
