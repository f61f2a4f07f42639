import { stringify } from 'csv-stringify/sync'
import type { SignedCase } from '../../shared/case.ts'
import type { Render } from './format.ts'
import { COLUMNS, rowsOf } from './table.ts'

export const csvOf = (cases: SignedCase[]): string =>
  stringify([COLUMNS.map(({ header }) => header), ...rowsOf(cases)], {
    escape_formulas: true,
    record_delimiter: 'windows',
    // A spreadsheet set to another separator must not find a cell, and so a formula, inside a text.
    quoted_match: /[;\t\r\n]/,
  })

export const render: Render = (cases) => {
  const preview = csvOf(cases)
  // Excel reads a file as UTF-8 only if it starts with a byte-order mark.
  return { content: `\uFEFF${preview}`, preview }
}
