import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { layOut } from '../../../relay/cli/columns.ts';

test('columns line up whatever the script of their cells', () => {
  const piece = fc.constantFrom('a', 'b c', '1', '…', '検索', 'é', 'e\u0301', '1\uFE0F\u20E3', '👩‍👧', '🇫🇷', '한', '█▊');
  const columns = [
    { heading: 'Text', text: (row) => row },
    { heading: '|', text: () => '|' },
  ];
  const cell = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(''));
  const property = fc.property(fc.array(cell, { minLength: 1 }), (rows) => {
    expect(new Set(layOut(columns, rows).map((line) => stringWidth(line))).size).toBe(1);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
