// Evaluates the formulas of src/frame/formula.h.
/** @import { Formula, Values } from './types.js' */

/** @type {Record<string, (...operands: number[]) => number>} */
const OPERATIONS = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '<': (a, b) => Number(a < b),
  '?': (condition, a, b) => condition ? a : b,
};

/**
 * @param {Formula} formula
 * @param {Values} values
 * @returns {number}
 */
export function evaluate(formula, values) {
  if (typeof formula === 'number') return formula;
  // Values are 32-bit floats, so that every executor rounds a size the same way.
  if (!Array.isArray(formula)) return Math.fround(values[formula.name][formula.lane]);
  const [name, ...operands] = formula;
  const operation = OPERATIONS[name] ?? Math[/** @type {'min'} */ (name)];
  return operation(...operands.map((operand) => evaluate(operand, values)));
}
