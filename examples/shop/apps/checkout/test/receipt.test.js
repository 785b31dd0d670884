import assert from 'node:assert/strict';
import test from 'node:test';
import { receipt } from '../src/receipt.js';

test('the total counts every item', () => {
  assert.equal(receipt([{ cents: 250, count: 3 }]), 'Total: $7.50');
});
