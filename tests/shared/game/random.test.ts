import { createCipheriv, createHmac } from 'node:crypto';
import { Random } from '../../../shared/game/random.ts';

const DRAWS = 2000;

function referenceDraws(seed, purpose) {
  const key = createHmac('sha256', seed).update(purpose).digest();
  const bytes = createCipheriv('chacha20', key, Buffer.alloc(16)).update(Buffer.alloc(2 * DRAWS));
  return Array.from({ length: DRAWS }, (_, index) => bytes.readUInt16LE(2 * index));
}

const draw = (random, bound, length) => Array.from({ length }, () => random.below(bound));

test.each([
  ['', ''],
  ['seed', 'refills'],
  ['seed', 'deal'],
  ['灯籠'.repeat(40), 'refills'],
])("a stream is Node's ChaCha20, keyed by an HMAC of the seed and the purpose (%#)", (seed, purpose) => {
  expect(draw(new Random(seed, purpose), 65_536, DRAWS)).toEqual(referenceDraws(seed, purpose));
});

test.each([
  [6, 65_532],
  [6000, 60_000],
  [40_000, 40_000],
])('a bound of %i skips draws from %i up, which would favour small numbers', (bound, limit) => {
  const expected = referenceDraws('a', 'b')
    .filter((value) => value < limit)
    .map((value) => value % bound);
  expect(draw(new Random('a', 'b'), bound, expected.length)).toEqual(expected);
});

test('a pick is the item at the next draw', () => {
  expect(new Random('a', 'b').pick([...'wxyz'])).toBe('wxyz'[referenceDraws('a', 'b')[0] % 4]);
});

test.each([0, 65_537, NaN])('a bound of %d throws', (bound) => {
  expect(() => new Random('a', 'b').below(bound)).toThrow(RangeError);
});
