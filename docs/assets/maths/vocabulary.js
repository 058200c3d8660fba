// The words and signs of the four dialects: plain, Unicode, TeX and NumPy.

/**
 * A map from each spelling to its meaning. A row is a meaning and then its other spellings.
 * @param {string} rows
 * @returns {Map<string, string>}
 */
function spellings(rows) {
  return new Map(
    rows.split(/\n| {2,}/).flatMap((row) => {
      const words = row.split(" ").filter(Boolean);
      return words.map((word) => /** @type {[string, string]} */ ([word, words[0]]));
    }),
  );
}

export const LETTERS = spellings(`
  α alpha   β beta   γ gamma   δ delta   ε epsilon varepsilon   θ theta   λ lambda lam lamda
  μ mu   ρ rho   σ sigma   τ tau   φ phi varphi   π pi   ∞ inf infty infinity
  T top intercal ⊤`);

export const FUNCTIONS = spellings(`
  sqrt root √   sqrtm   exp   ln log   sin   cos   sinh   cosh   tanh   sign sgn   abs   factorial fact
  binom binomial comb ncr dbinom tbinom C   pow power   floor   ceil   where
  min minimum   max maximum   sum Σ ∑   prod Π ∏   norm   dot inner vdot matmul   outer   kron
  mean average avg   inv inverse   pinv   solve   transpose   diag   ones   tr trace
  array append concatenate hstack int float ind indicator I`);

export const NUMBER_WORDS = "zero one two three four five six seven eight nine ten".split(" ");

/** Signs that are spelt as a whole word. */
export const WORDS = spellings(`
  + plus   - minus   * times   · cdot   / in div   % percent   ⊗ otimes   ∘ circ odot   † dagger
  ≤ le leq leqslant   ≥ ge geq geqslant   ≠ ne neq   < lt   > gt   = approx
  ‖ lVert rVert Vert   | lvert rvert vert   ⟨ langle   ⟩ rangle   … dots ldots cdots
  frac dfrac tfrac   if when   else   otherwise   and land   or lor   over   choose   to`);

export const SIGNS = spellings(String.raw`
  +   - − – — ‐ ‑ ‒   * × ∗ .*   · ⋅ ∙ •   / ÷ ⁄ ∕   ^ ** .^   @   % \%   !   ' ′ ’   ⊗   ∘ ⊙   †
  = == ≈   ≠ !=   <   >   ≤ <= ⩽   ≥ >= ⩾   ‖ || \| ∥   | ∣   ⟨ 〈   ⟩ 〉   … ... ⋯   to ..
  ( \{   ) \}   [   ]   {   }   ,   ; \\   _   .   &   ?   :`);

export const RELATIONS = "=≠<>≤≥";
