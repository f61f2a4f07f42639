import ExcelJS from 'exceljs'
import { csvOf } from './csv.ts'
import type { Render } from './format.ts'
import { COLUMNS, rowsOf } from './table.ts'

const MAX_CELL_CHARACTERS = 32_767
const CUT_MARK = ' [cut at Excel’s limit for a cell]'

const fitted = <Cell>(cell: Cell) =>
  typeof cell === 'string' && cell.length > MAX_CELL_CHARACTERS
    ? cell.slice(0, MAX_CELL_CHARACTERS - CUT_MARK.length) + CUT_MARK
    : cell

export const render: Render = async (cases) => {
  const workbook = new ExcelJS.Workbook()
  const sheet = workbook.addWorksheet('Diagnoses', { views: [{ state: 'frozen', ySplit: 1 }] })
  // The text format keeps a cell from turning into a formula or a number when someone edits it.
  sheet.columns = COLUMNS.map(({ header, width }) => ({ header, width, style: { numFmt: '@' } }))
  sheet.addRows(rowsOf(cases).map((row) => row.map(fitted)))
  sheet.getRow(1).font = { bold: true }
  sheet.autoFilter = { from: { row: 1, column: 1 }, to: { row: 1, column: COLUMNS.length } }
  return { content: new Uint8Array(await workbook.xlsx.writeBuffer()), preview: csvOf(cases) }
}
