import { formatCents } from '@shop/money';

export function receipt(items) {
  const total = items.reduce((sum, { cents, count }) => sum + cents * count, 0);
  return `Total: ${formatCents(total)}`;
}
