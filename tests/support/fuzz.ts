import * as fc from 'fast-check';

/** `FUZZ=20` makes twenty times the runs, from another seed. The `examples` are always tried. */
const DEPTH = Number(process.env.FUZZ ?? 1);

export function fuzz(runs, arbitrary, check, examples = []) {
  const property = fc.asyncProperty(arbitrary, async (input) => void (await check(input)));
  return fc.assert(property, {
    seed: DEPTH,
    numRuns: runs * DEPTH + examples.length,
    examples: examples.map((example) => [example]),
    plugins: [fc.timeout(15_000)],
    endOnFailure: true,
  });
}

export const oddText = fc.oneof(
  fc.constantFrom(
    '',
    ' ',
    '\0',
    'a\0b',
    '\ud800',
    '%',
    '%00',
    "'",
    '../',
    '__proto__',
    'constructor',
    'toString',
  ),
  fc.constantFrom('-1', '1e999', '2147483648', 'NaN', 'x'.repeat(300), '灯籠', '\r\n', 'ﷺ'.repeat(20)),
  fc.string({ unit: 'binary' }),
);

const oddNumber = fc.oneof(
  fc.constantFrom(0.5, 2 ** 31, -(2 ** 31) - 1, Number.MAX_SAFE_INTEGER, 1e308, -1e308, 5e-324),
  fc.integer({ min: -2, max: 13 }),
);

const oddValue = fc.oneof(
  oddText,
  oddNumber,
  fc.constantFrom(
    null,
    true,
    undefined,
    [],
    {},
    { toString: 1, valueOf: 1 },
    JSON.parse('{"__proto__":{"a":1}}'),
  ),
  fc.jsonValue({ maxDepth: 2 }),
);

/** The text with a stretch of it replaced, cut or repeated. */
export function damaged(text) {
  const patch = fc.oneof(oddText, fc.constantFrom(...(text || ' ')));
  return fc
    .tuple(fc.noBias(fc.nat(text.length)), fc.nat(3), patch)
    .map(([at, length, inserted]) => text.slice(0, at) + inserted + text.slice(at + length));
}

/** A valid value with one part changed, which gets much further into a parser than random data does. */
export function mutated(sample) {
  if (typeof sample === 'string') return fc.oneof(damaged(sample), oddText, oddValue);
  if (typeof sample === 'number') return fc.oneof(oddNumber, oddNumber, oddValue);
  if (typeof sample !== 'object' || sample === null) return oddValue;
  const withPart = (key, part) => Object.assign(Array.isArray(sample) ? [] : {}, sample, { [key]: part });
  const changed = fc
    .noBias(fc.constantFrom(...Object.keys(sample), Array.isArray(sample) ? sample.length : 'extra'))
    .chain((key) => mutated(sample[key]).map((part) => withPart(key, part)));
  return fc.oneof({ arbitrary: changed, weight: 9 }, { arbitrary: oddValue, weight: 1 });
}

/** Returns a function that reads every row in the store. */
export async function dumperOf({ queries }) {
  const tables = await queries.introspection.getTables();
  const rowsOf = async ({ name }) =>
    (await queries.selectFrom(name).selectAll().execute()).map((row) => JSON.stringify(row));
  return async () => (await Promise.all(tables.map(rowsOf))).flat().sort();
}
