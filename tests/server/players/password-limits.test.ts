import { singleProcess } from '../../../server/cluster/node.ts';
import { GUESSES, PasswordLimits } from '../../../server/players/password-limits.ts';
import { MAX_WAITING_HASHES, Passwords } from '../../../server/players/passwords.ts';

const wrong = async () => false;
const right = async () => true;

test('strangers share a limit for each account, which does not affect the owner’s devices or other accounts', async () => {
  const guesses = new PasswordLimits(singleProcess().newLimiter);
  for (let count = 0; count < GUESSES.allStrangers; count++)
    expect(await guesses.attempt('ada', { address: `${count}` }, wrong)).toBe(false);
  expect(await guesses.attempt('ada', { address: 'new' }, right)).toMatchObject({ code: 'rate_limited' });
  expect(await guesses.attempt('ada', 'known device', right)).toBe(true);
  expect(await guesses.attempt('bea', { address: 'new' }, right)).toBe(true);
});

test('one address cannot use up the shared limit, and right passwords do not count toward it', async () => {
  const guesses = new PasswordLimits(singleProcess().newLimiter);
  for (let count = 0; count < 2 * GUESSES.allStrangers; count++) {
    await guesses.attempt('ada', { address: 'stranger' }, wrong);
    expect(await guesses.attempt('ada', { address: 'owner' }, right)).toBe(true);
  }
});

test('a hash is refused at once when too many are already queued', async () => {
  const passwords = new Passwords();
  const hashes = Array.from({ length: MAX_WAITING_HASHES + 1 }, () => passwords.hash('the same'));
  expect(await Promise.race(hashes)).toMatchObject({ code: 'server_full' });
  expect(new Set(await Promise.all(hashes.slice(0, -1))).size).toBe(MAX_WAITING_HASHES);
});
