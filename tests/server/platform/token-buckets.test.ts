import { jest } from '@jest/globals';
import { TokenBuckets } from '../../../server/platform/token-buckets.ts';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test('buckets that have refilled are forgotten, and a debt is not', () => {
  const limits = new TokenBuckets({ perSecond: 1, burst: 10 });
  for (let key = 0; key < 100; key++) limits.spend(`small ${key}`, 1);
  limits.spend('large', 70);
  jest.advanceTimersByTime(5000);
  limits.spend('new', 1);
  expect([...limits.buckets.keys()]).toEqual(['new', 'large']);
  expect(limits.secondsInDebt('large')).toBe(55);
});
