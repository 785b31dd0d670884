import { expect, test } from 'bun:test';
import { initials } from '../src/initials';

test('each word gives a letter', () => {
  expect(initials('Snuff Bins')).toBe('SB');
});
